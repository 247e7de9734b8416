"""A free transcript, and a score for each phrase that it might be.

A phrase is forced through the decoder, which gives its log probability. Its score compares that
with its log probability in silence. So a long or rare phrase need not be as likely as a short
one, and a word that Whisper writes for any noise, such as "yeah", must be all but certain.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from heapq import nlargest
from math import exp, inf, log

import numpy as np

from isla_voice.hearing.whisper.transcribing import Transcript, encode, tokens_of, transcribe
from isla_voice.language.similarity import likeness
from isla_voice.language.spelling import is_question, letters
from isla_voice.ports.speech import Encoded, Recognition, Tokens, WhisperModel
from isla_voice.sound.samples import HEARING_RATE, Samples

# To score 0, the sound must make a phrase so many natural logs likelier than silence does: a
# share of its unlikeliness, and more the less the transcript is like it.
_SHARE, _IF_UNLIKE, _LEAST_GAIN = 0.15, 6.5, 3.3
_LIKENESS_WEIGHT = 0.1  # For each percent.
_ENDING_WEIGHT = 0.4  # A shout ends in "!", so a full stop is not quite expected.
_SCORE_WEIGHT = 0.35  # From a score to its log odds, as measured in noisy scenes.

# Scoring takes time, so it is kept for the phrases that open and are spelt like the transcript.
_MOST_SCORED = 4
_HOPELESS = -4.0
_HOPELESS_STRETCH, _SPARE_LETTERS = 2, 12
_OUT_OF_REACH = -1.5  # Below this, a phrase is neither a rival nor a near miss.
_REMEMBERED = 2048  # Phrases.

# When Whisper repeats itself it may have skipped words, so a phrase must fill the time alone.
_SECONDS_OF_MARGIN, _SECONDS_A_LETTER, _COST_A_SECOND = 1.3, 0.11, 10.0


class PhraseScorer:
    def __init__(self, model: WhisperModel) -> None:
        self._model = model
        self._tokens = lru_cache(_REMEMBERED)(partial(tokens_of, model))
        self._in_silence: dict[Tokens, float] = {}

    async def recognise(
        self, utterance: Samples, phrases: Sequence[str], matters: Callable[[str], object] = bool
    ) -> Recognition:
        seconds = len(utterance) / HEARING_RATE
        sound = await encode(self._model, utterance)
        free = await transcribe(self._model, sound, seconds)
        own = await self._own_score(free) if matters(free.text) else -inf
        scores = await self._score(self._shortlist(phrases, free), free, sound)
        odds = [
            exp(min(_SCORE_WEIGHT * (score - free.repeats * _overrun(text, seconds)), 50))
            for text, score in (*scores.items(), (free.text, own))
        ]
        *chances, confidence = (it / (1 + sum(odds)) for it in odds)  # One was said, or none.
        return Recognition(free.text, dict(zip(scores, chances, strict=True)), confidence)

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        """None, since Whisper spells any word from pieces."""
        return []

    def _shortlist(self, phrases: Sequence[str], free: Transcript) -> dict[str, float]:
        """The phrases that are worth scoring, and how like the transcript each is."""
        hopeful, written = [], letters(free.text)
        for rank, phrase in enumerate(dict.fromkeys(phrases), 1):
            if len(written) <= _HOPELESS_STRETCH * len(letters(phrase)) + _SPARE_LETTERS:
                alike = likeness(letters(phrase), written)
                # The likeliest phrases come first, and are said about as Zipf's law has it.
                promise = self._opening(phrase, free) + _LIKENESS_WEIGHT * alike - log(rank)
                hopeful.append((promise, phrase, alike))
        best = nlargest(_MOST_SCORED, hopeful)
        return {phrase: alike for promise, phrase, alike in best if promise > _HOPELESS}

    async def _score(
        self, alike: dict[str, float], free: Transcript, sound: Encoded
    ) -> dict[str, float]:
        tokens = {phrase: self._tokens(_as_sentence(phrase)) for phrase in alike}
        await self._weigh_in_silence([it[:-1] for it in tokens.values()])
        # The first token alone may show that a phrase cannot come near.
        at_best = {
            it: self._opening(it, free) - self._needed(tokens[it][:-1], alike[it]) for it in alike
        }
        near = [it for it in alike if at_best[it] > _OUT_OF_REACH]
        forced = await self._model.force(sound, [tokens[it] for it in near])
        rests = (float(logs[1:-1].sum() + _ENDING_WEIGHT * logs[-1]) for logs in forced)
        return {it: at_best[it] + rest for it, rest in zip(near, rests, strict=True)}

    async def _own_score(self, free: Transcript) -> float:
        """The transcript, scored as a phrase is, so that a guess in noise is not taken on trust."""
        words = free.tokens[: len(self._tokens(free.text.rstrip(".!?")))]
        await self._weigh_in_silence([words])
        return float(free.logs[: len(words)].sum()) - self._needed(words, alike=100)

    def _opening(self, phrase: str, free: Transcript) -> float:
        """The log probability of the first token, which Whisper may write with no capital."""
        sentence = _as_sentence(phrase)
        firsts = {self._tokens(written)[0] for written in (sentence, sentence.lower())}
        return float(np.logaddexp.reduce(free.openings[list(firsts)]))

    def _needed(self, words: Tokens, alike: float) -> float:
        """The log probability that scores 0."""
        in_silence = self._in_silence.get(words, 0.0)
        gain = _IF_UNLIKE - _LIKENESS_WEIGHT * alike - _SHARE * in_silence
        return in_silence + max(gain, _LEAST_GAIN)

    async def _weigh_in_silence(self, texts: Sequence[Tokens]) -> None:
        if len(self._in_silence) >= _REMEMBERED:
            self._in_silence.clear()
        new = [words for words in texts if words and words not in self._in_silence]
        for words, logs in zip(new, await self._model.force(self._model.silence, new), strict=True):
            self._in_silence[words] = float(logs.sum())


@lru_cache(_REMEMBERED)
def _as_sentence(phrase: str) -> str:
    """As Whisper would write it. A phrase in capitals would score as if it were spelt out."""
    words = " ".join((phrase.lower() if phrase.isupper() else phrase).split()).replace("’", "'")
    words = words.strip('¿¡?!.,;:…"«» ')
    return words[:1].upper() + words[1:] + ("?" if is_question(phrase) else ".")


def _overrun(text: str, seconds: float) -> float:
    room = _SECONDS_OF_MARGIN + _SECONDS_A_LETTER * len(letters(text))
    return _COST_A_SECOND * max(0.0, seconds - room)
