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
# However rare, a short word has many neighbours, so it needs this or a transcript much like it.
_LEAST_FOR_ONE_TOKEN = -4.5
_MUCH_ALIKE = 75  # Percent.
_ENDING_WEIGHT = 0.5  # A shout ends in "!", so a full stop is only half expected.

_CERTAIN = 3.0  # A transcript that scores this and is a phrase makes scoring the others idle.
_FOREMOST, _MOST_ALIKE = 6, 3  # How many phrases are scored for their place, and their spelling.
_HOPELESS_OPENING, _HOPE_A_LETTER = -7.5, 0.3
_SPARE_LETTERS = 12
_LIKENESS_WEIGHT = 0.12  # Natural logs for each percent.
_REMEMBERED = 2048

_FEWEST_TOKENS, _TOKENS_A_SECOND = 7, 5
_LONGEST_SCORED = 100  # Tokens. The decoder has no position for one beyond 448.
# When Whisper repeats itself, it may have skipped words. A phrase must then fill the time by itself.
_SECONDS_OF_MARGIN, _SECONDS_A_LETTER, _COST_A_SECOND = 1.3, 0.11, 10.0


@dataclass(frozen=True)
class _Decode:
    sound: Encoded
    text: str
    tokens: Tokens
    logs: Logs  # Of each token.
    openings: Logs  # Of every token that the text could have begun with.
    repeats: bool  # Whisper wrote the text over and over.

    @property
    def letters(self) -> str:
        return _letters(self.text)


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
        free = self._decode(utterance)
        suspect = (
            free.repeats
            and _overrun(free.letters, seconds)
            and not self._said_again(utterance, free)
        )
        own_score = self._own_score(free) - (_overrun(free.letters, seconds) if suspect else 0)
        if own_score >= _CERTAIN and free.letters in map(_letters, phrases):
            return Recognition(free.text, {}, own_score)
        scores = {
            phrase: self._score(phrase, free) - (_overrun(phrase, seconds) if suspect else 0)
            for phrase in self._shortlist(free, phrases)
        }
        return Recognition(free.text, scores, own_score)

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        """None, since Whisper spells any word from pieces."""
        return []

    def _decode(self, utterance: Samples) -> _Decode:
        sound = self._encoder.encode(utterance)
        most_tokens = int(_FEWEST_TOKENS + _TOKENS_A_SECOND * len(utterance) / HEARING_RATE)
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
        repeats = len(once) < len(whole)
        if repeats:
            words = words[: len(once)]
            tokens = tokens[: len(self._tokens(" ".join(words)))]
        return _Decode(sound, " ".join(words), tokens, logs[: len(tokens)], steps[0], repeats)

    def _said_again(self, utterance: Samples, free: _Decode) -> bool:
        """Whether the repeats are the speaker's own: the second half of the sound holds them too."""
        ending = self._decode(utterance[len(utterance) // 2 :])
        return fuzz.ratio(free.letters, ending.letters[-len(free.letters) :]) >= _MUCH_ALIKE

    def _own_score(self, free: _Decode) -> float:
        """The transcript, scored as a phrase is, so that a guess in noise is not taken on trust."""
        length = min(len(free.tokens), len(self._tokens(free.text.rstrip(".!?"))))
        return float(free.logs[:length].sum()) - self._needed(free.tokens[:length])

    def _shortlist(self, free: _Decode, phrases: Sequence[str]) -> list[str]:
        """The foremost phrases and those most like the transcript, less any with no hope."""
        promise = {
            phrase: opening + _LIKENESS_WEIGHT * fuzz.ratio(_letters(phrase), free.letters)
            for phrase in phrases
            if len(free.letters) <= 2 * len(_letters(phrase)) + _SPARE_LETTERS
            and (opening := self._opening(phrase, free.openings))
            > _HOPELESS_OPENING - _HOPE_A_LETTER * len(_letters(phrase))
        }
        alike = sorted(promise, key=lambda phrase: -promise[phrase])[:_MOST_ALIKE]
        return [p for p in dict.fromkeys([*phrases[:_FOREMOST], *alike]) if p in promise]

    def _score(self, phrase: str, free: _Decode) -> float:
        tokens = self._tokens(_as_sentence(phrase))
        words = tokens[:-1]
        needed = self._needed(words)
        if len(words) == 1 and fuzz.ratio(_letters(phrase), free.letters) < _MUCH_ALIKE:
            needed = max(needed, _LEAST_FOR_ONE_TOKEN)
        logs = self._force(free.sound, tokens)
        opening = self._opening(phrase, free.openings)
        return float(opening + logs[1:-1].sum() + _ENDING_WEIGHT * logs[-1]) - needed

    def _opening(self, phrase: str, openings: Logs) -> float:
        """Whisper often leaves the capital off a short phrase."""
        sentence = _as_sentence(phrase)
        firsts = {self._tokens(written)[0] for written in (sentence, sentence.lower())}
        return float(np.logaddexp.reduce(openings[list(firsts)]))

    def _log_needed(self, tokens: Tokens) -> float:
        in_silence = float(self._force(self._encoder.silence, tokens).sum()) if tokens else 0
        return in_silence + max(-_SHARE * in_silence, _LEAST_GAIN)

    def _force(self, sound: Encoded, tokens: Tokens) -> Logs:
        """The log probability of each token, from `align`, which is meant for timing words."""
        start = self._prompt[:-1]  # It adds the last itself.
        (result,) = self._model.align(
            view(sound), start, [list(tokens)], num_frames=4, median_filter_width=1
        )
        logs: Logs = np.log(np.maximum(result.text_token_probs, 1e-12))
        return logs

    def _tokenize(self, text: str) -> Tokens:
        """Text that looks like one of Whisper's own markers stays text."""
        encoding = self._tokenizer.encode(
            f" {text}", add_special_tokens=False, encode_special_tokens=True
        )
        return tuple(encoding.ids[:_LONGEST_SCORED])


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
