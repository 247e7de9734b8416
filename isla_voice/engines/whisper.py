"""Whisper on CTranslate2: a free transcript, and a score for each phrase that it might be.

A phrase is forced through the decoder, which gives its log probability. Its score compares that
with its log probability in silence. So a long or rare phrase need not be as likely as a short
one, and a word that Whisper writes for any noise, such as "yeah", must be all but certain.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import numpy.typing as npt
from rapidfuzz import fuzz
from tokenizers import Tokenizer

from isla_voice.engines.whisper_encoder import Encoded, Encoder, load_model, view
from isla_voice.faults import Fault
from isla_voice.language.spelling import is_question, plain_words, without_repeats
from isla_voice.speech import HEARING_RATE, Recognition, Samples

Tokens = tuple[int, ...]
Logs = npt.NDArray[np.float64]

# To score 0, the sound must remove this share of a phrase's unlikeliness, and at least so much.
_SHARE, _LEAST_GAIN = 0.42, 3.3
_ENDING_WEIGHT = 0.5  # A shout ends in "!", so a full stop is only half expected.

_CERTAIN = 3.0  # A transcript that scores this and is a phrase makes scoring the others idle.
_FOREMOST, _MOST_ALIKE = 6, 3  # How many phrases are scored for their place, and their spelling.
_HOPELESS_OPENING = -10.0
_LIKENESS_WEIGHT = 0.12  # Natural logs for each percent.
_REMEMBERED = 2048

_FEWEST_TOKENS, _TOKENS_A_SECOND = 7, 5
_LONGEST_SCORED = 60  # Tokens.
# When Whisper loops, it may have skipped words. A phrase must then fill the time by itself.
_SECONDS_OF_MARGIN, _SECONDS_A_LETTER, _COST_A_SECOND = 1.3, 0.11, 10.0


@dataclass(frozen=True)
class _Decode:
    text: str
    tokens: Tokens
    logs: Logs  # Of each token.
    openings: Logs  # Of every token that the text could have begun with.
    looped: bool


class WhisperRecogniser:
    def __init__(self, model_folder: Path, language: str) -> None:
        try:
            self._model = load_model(model_folder)
            self._encoder = Encoder(self._model, model_folder)
            self._tokenizer = Tokenizer.from_file(model_folder / "tokenizer.json").compile()
        except Exception as error:  # The three libraries' errors share no other base.
            raise Fault("model_damaged", name=model_folder.name) from error
        names = ("startoftranscript", language, "transcribe", "notimestamps")
        self._prompt = [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]
        if None in self._prompt:
            raise Fault("recogniser_lacks_language", name=model_folder.name, language=language)
        self._tokens = lru_cache(_REMEMBERED)(self._tokenize)
        self._needed = lru_cache(_REMEMBERED)(self._log_needed)

    def recognise(self, utterance: Samples, phrases: Sequence[str]) -> Recognition:
        seconds = len(utterance) / HEARING_RATE
        sound = self._encoder.encode(utterance)
        free = self._decode(sound, int(_FEWEST_TOKENS + _TOKENS_A_SECOND * seconds))
        overrun = _overrun(free.text, seconds) if free.looped else 0.0
        own_score = self._own_score(free) - overrun
        if own_score >= _CERTAIN and _letters(free.text) in map(_letters, phrases):
            return Recognition(free.text, {}, own_score)

        openings = self._shortlist(free, phrases)
        forced = [self._tokens(_as_sentence(phrase)) for phrase in openings]
        scores = {
            phrase: float(opening + logs[1:-1].sum() + _ENDING_WEIGHT * logs[-1])
            - self._needed(tokens[:-1])
            - (_overrun(phrase, seconds) if free.looped else 0.0)
            for (phrase, opening), tokens, logs in zip(
                openings.items(), forced, self._force(sound, forced), strict=True
            )
        }
        return Recognition(free.text, scores, own_score)

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        """None, since Whisper spells any word from pieces."""
        return []

    def _decode(self, sound: Encoded, most_tokens: int) -> _Decode:
        (result,) = self._model.generate(
            view(sound),
            [self._prompt],
            beam_size=1,
            max_length=2 * most_tokens,  # CTranslate2 keeps half of it for a prompt.
            return_logits_vocab=True,
        )
        tokens = tuple(result.sequences_ids[0])
        steps = [_log_softmax(np.array(logits)) for logits in result.logits[0]]
        logs = np.array([step[token] for step, token in zip(steps, tokens, strict=False)])
        words = self._tokenizer.decode(tokens).split()
        # At the limit, the last word may be cut short.
        whole = [_letters(word) for word in (words[:-1] if len(tokens) >= most_tokens else words)]
        once = without_repeats(whole)
        looped = len(tokens) >= most_tokens and len(once) < len(whole)
        if looped:
            words = words[: len(once)]
            tokens = tokens[: len(self._tokens(" ".join(words)))]
        return _Decode(" ".join(words), tokens, logs[: len(tokens)], steps[0], looped)

    def _own_score(self, free: _Decode) -> float:
        """The transcript, scored as a phrase is, so that a guess in noise is not taken on trust."""
        length = min(len(free.tokens), len(self._tokens(free.text.rstrip(".!?"))), _LONGEST_SCORED)
        return float(free.logs[:length].sum()) - self._needed(free.tokens[:length])

    def _shortlist(self, free: _Decode, phrases: Sequence[str]) -> dict[str, float]:
        """The phrases worth scoring, each with the log probability of its first token."""
        said = _letters(free.text)
        shortest = len("".join(without_repeats(plain_words(free.text)))) / 2 - 6
        openings = {
            phrase: opening
            for phrase in phrases
            if len(_letters(phrase)) >= shortest
            and (opening := self._opening(phrase, free.openings)) > _HOPELESS_OPENING
        }

        def promise(phrase: str) -> float:
            return openings[phrase] + _LIKENESS_WEIGHT * fuzz.ratio(_letters(phrase), said)

        alike = sorted(openings, key=promise, reverse=True)[:_MOST_ALIKE]
        return {p: openings[p] for p in (*phrases[:_FOREMOST], *alike) if p in openings}

    def _opening(self, phrase: str, openings: Logs) -> float:
        """Whisper often leaves the capital off a short phrase."""
        sentence = _as_sentence(phrase)
        firsts = {self._tokens(written)[0] for written in (sentence, sentence.lower())}
        return float(np.logaddexp.reduce(openings[list(firsts)]))

    def _log_needed(self, tokens: Tokens) -> float:
        in_silence = float(self._force(self._encoder.silence, [tokens])[0].sum()) if tokens else 0
        return in_silence + max(-_SHARE * in_silence, _LEAST_GAIN)

    def _force(self, sound: Encoded, texts: Sequence[Tokens]) -> list[Logs]:
        """The log probability of each token of each text. One at a time is the least memory."""
        start = self._prompt[:-1]  # `align` adds the last itself.
        # It also times the words. Giving it the fewest frames to time makes that cost nothing.
        results = (
            self._model.align(view(sound), start, [list(text)], 4, median_filter_width=1)[0]
            for text in texts
        )
        return [np.log(np.maximum(result.text_token_probs, 1e-12)) for result in results]

    def _tokenize(self, text: str) -> Tokens:
        """Text that looks like one of Whisper's own markers stays text."""
        encoding = self._tokenizer.encode(
            f" {text}", add_special_tokens=False, encode_special_tokens=True
        )
        return tuple(encoding.ids)


@lru_cache(_REMEMBERED)
def _letters(text: str) -> str:
    return "".join(plain_words(text))


@lru_cache(_REMEMBERED)
def _as_sentence(phrase: str) -> str:
    """As Whisper would write it. A phrase in capitals would score as if it were spelt out."""
    words = " ".join((phrase.lower() if phrase.isupper() else phrase).split()).replace("’", "'")
    words = words.strip('¿¡?!.,;:…"«» ')
    return words[:1].upper() + words[1:] + ("?" if is_question(phrase) else ".")


def _overrun(text: str, seconds: float) -> float:
    room = _SECONDS_OF_MARGIN + _SECONDS_A_LETTER * len(_letters(text))
    return _COST_A_SECOND * max(0.0, seconds - room)


def _log_softmax(logits: npt.NDArray[np.float32]) -> Logs:
    shifted = logits - logits.max()
    logs: Logs = shifted - np.log(np.exp(shifted).sum())
    return logs
