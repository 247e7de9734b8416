"""A few seconds of an untidy room, with the turn that each frame belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import cast

import numpy as np
import soxr
from scipy import fft, signal

from isla_voice.engines.tts.postprocess import deliver
from isla_voice.hearing.network import FRAME, WINDOW
from isla_voice.simulator.acoustics import room_response
from isla_voice.sound.samples import HEARING_RATE, SPEAKING_RATE, Samples
from training.bank import Clip
from training.noises import Noises
from training.script import LANGUAGES, STAND_INS, Kind

_FFT = 2**16
_LEAD_IN = HEARING_RATE // 4  # Before the window, so that it opens on the room's echo.
_CLIPPED = 0.12  # Seconds that a phrase may lose at either end, and still be itself.
_OF_THE_GAME = (Kind.PHRASE, Kind.DEBATE, Kind.LEAD)
_HARD = 600  # The talk that last fooled the network is heard again.


@dataclass(frozen=True)
class Said:
    sound: Samples
    phrase: str  # Empty for talk.
    phonemes: str  # Empty if they are not known.
    clip: Clip


@dataclass(frozen=True)
class Turn:
    start: int  # In frames, as is the end. Both may lie outside the window.
    end: int
    phrase: str
    phonemes: str
    clip: Clip


@dataclass(frozen=True)
class Scene:
    sound: Samples
    turns: list[Turn]  # A later one hides an earlier one, where they overlap.


class Speakers:
    """Whole turns, put together from the bank's clips."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = set(phrases)
        self._clips: dict[tuple[str, ...], list[Clip]] = defaultdict(list)
        self._counts: Counter[tuple[str, str]] = Counter()
        self.hard: list[Clip] = []

    def add(self, clips: Iterable[Clip]) -> None:
        for clip in clips:
            if clip.kind is Kind.WORD and clip.text in self._phrases:
                clip = replace(clip, phrase=clip.text)
            engine = "kokoro" if clip.voice.startswith("kokoro") else "other"
            if (
                clip.phrase in STAND_INS
                and self._counts[clip.phrase, engine] >= self._counts["keep it", engine]
            ):
                continue
            self._counts[clip.phrase, engine] += 1
            keys = [(), (clip.language, engine), (clip.language, clip.voice)]
            for key in keys:
                self._clips[(clip.kind, *key)].append(clip)
            if clip.kind is Kind.REAL and clip.language != "en":
                self._clips[(clip.kind, "abroad")].append(clip)

    def fooled_by(self, clip: Clip) -> None:
        self.hard = [*self.hard[-_HARD:], clip]

    def real(self, chance: Random) -> Clip:
        key = (Kind.REAL, "abroad") if chance.random() < 0.25 else (Kind.REAL,)
        return chance.choice(self._clips.get(key) or self._clips[Kind.REAL,])

    def command(self, language: str, chance: Random) -> Said:
        if language == "en" and chance.random() < 0.28:
            return self._real_words(chance)
        clip, luck = self._synthetic(Kind.PHRASE, language, chance), chance.random()
        said = _whole(clip)
        if luck < 0.07 and (opener := self._also(Kind.OPENER, clip, chance)):
            return _joined(_whole(opener), said, chance.uniform(0, 0.4), clip.phrase)
        if 0.07 <= luck < 0.13 and len(clip.sound) < HEARING_RATE:
            return _joined(said, said, chance.uniform(0, 0.3), clip.phrase)
        if 0.13 <= luck < 0.21 and " " in clip.phrase:
            return _with_a_pause(said, chance, 0.35)
        return _drawn_out(said, chance) if luck > 0.9 else said

    def debate(self, language: str, chance: Random) -> Said:
        pause = chance.choice((chance.uniform(0, 0.3), chance.uniform(0.15, 0.7)))
        kinds = (Kind.DEBATE, Kind.LEAD, Kind.TRAIL, Kind.CHATTER)
        (kind,) = chance.choices(kinds, (6, 2.5, 4, 1.5))
        part = self._synthetic(kind, language, chance)
        if kind is Kind.DEBATE or not (clip := self._also(Kind.PHRASE, part, chance)):
            return _with_a_pause(_whole(part), chance, 0.6) if pause < 0.2 else _whole(part)
        first, second = (part, clip) if kind is Kind.LEAD else (clip, part)
        return _joined(_whole(first), _whole(second), pause, "")

    def chatter(self, language: str, chance: Random) -> Said:
        return _whole(self._synthetic(Kind.CHATTER, language, chance))

    def talk(self, language: str, chance: Random) -> Said:
        luck = chance.random()
        if luck < 0.1 and self.hard:
            return _whole(chance.choice(self.hard))
        if luck < 0.4:
            kind = chance.choices((Kind.CHATTER, Kind.LEAD, Kind.TRAIL), (8, 1, 1))[0]
            clip = self._synthetic(kind, language, chance)
            if luck < 0.17 and (more := self._also(Kind.CHATTER, clip, chance)):
                return _joined(_whole(clip), _whole(more), chance.uniform(0, 0.7), "")
            return _with_a_pause(_whole(clip), chance, 0.6) if luck < 0.22 else _whole(clip)
        clips = (self.real(chance), self.real(chance))
        longer = max(clips, key=lambda it: len(it.words))
        return _whole(clips[0]) if luck < 0.5 else _snatch(longer, chance)

    def _real_words(self, chance: Random) -> Said:
        words, luck = self._clips[Kind.WORD,], chance.random()
        clip = max(chance.choices(words, k=2), key=lambda each: bool(each.phrase))
        if luck < 0.65:
            return _drawn_out(_whole(clip), chance) if luck < 0.2 else _whole(clip)
        own = self._clips[Kind.WORD, "en", clip.voice]
        pairs = [(chance.choice(own), chance.choice(own)) for _ in range(1 + 15 * (luck < 0.9))]
        first, second = max(pairs, key=lambda two: f"{two[0].text} {two[1].text}" in self._phrases)
        text = first.text if first.text == second.text else f"{first.text} {second.text}"
        phrase = text if text in self._phrases else ""
        return _joined(_whole(first), _whole(second), chance.uniform(-0.1, 0.05), phrase)

    def _synthetic(self, kind: Kind, language: str, chance: Random) -> Clip:
        best = self._clips[kind, language, "kokoro"]
        return chance.choice(
            best if best and chance.random() < 0.6 else self._clips[kind, language, "other"]
        )

    def _also(self, kind: Kind, clip: Clip, chance: Random) -> Clip | None:
        """In the same voice."""
        clips = self._clips[kind, clip.language, clip.voice]
        return chance.choice(clips) if clips else None


def scene(speakers: Speakers, noises: Noises, chance: Random) -> Scene:
    (language,) = chance.choices(LANGUAGES, (5, 2.5, 2.5))
    sound, turns, voices = np.zeros(_LEAD_IN + WINDOW, "f4"), list[Turn](), set[str]()

    def speak(said: Said, voice: Samples, at: int) -> None:
        part = voice[max(0, -at - _LEAD_IN) : max(0, WINDOW - at)]
        sound[max(0, at + _LEAD_IN) :][: len(part)] += part
        lost = max(-at, at + len(voice) - WINDOW) / HEARING_RATE
        phrase, phonemes = said.phrase * (lost < _CLIPPED), said.phonemes * (lost < _CLIPPED)
        turns.append(
            Turn(round(at / FRAME), round((at + len(voice)) / FRAME), phrase, phonemes, said.clip)
        )

    def anyone(commands: float) -> Said:
        kinds = (speakers.command, speakers.debate, speakers.talk)
        drawn = (chance.choices(kinds, (commands, 3.5, 6))[0](language, chance) for _ in range(4))
        # One voice in two turns would teach it that a pause is a change of speaker.
        said = next((it for it in drawn if it.clip.voice not in voices), None) or _whole(
            speakers.real(chance)
        )
        voices.add(said.clip.voice)
        return said

    if chance.random() > 0.06:
        said = anyone(commands=9)
        voice = _in_own_voice(said.sound, chance)
        end = WINDOW - _samples(
            chance.choice((chance.uniform(-0.3, 0.4), *[chance.uniform(0.1, 1.2)] * 3))
        )
        start = end - len(voice)
        if chance.random() < 0.33:  # Somebody talks through it.
            other = (
                _whole(speakers.real(chance))
                if chance.random() < 0.45
                else speakers.chatter(language, chance)
            )
            # Only the game's own words can tell which of two equal voices to follow.
            loudest = 2 if said.phrase or said.clip.kind in _OF_THE_GAME else -3
            under = _in_own_voice(other.sound, chance, 0) * _gain(chance.uniform(-14, loudest))
            sooner = chance.choice((HEARING_RATE // 2, len(under) - len(voice) // 2))
            at = start - chance.randint(0, min(max(0, sooner), 2 * HEARING_RATE))
            speak(replace(other, phonemes=""), under, at)
            voice /= _rms(voice)
        else:
            edge = start
            while (edge := edge - _gap(chance)) > 0 and chance.random() < 0.8:
                before = _in_own_voice((other := anyone(commands=4)).sound, chance)
                speak(other, before, edge := edge - len(before))
            if (edge := end + _gap(chance)) < WINDOW and chance.random() < 0.55:
                speak(other := anyone(commands=1), _in_own_voice(other.sound, chance), edge)
        speak(said, voice, start)
        if chance.random() < 0.1:  # What the echo canceller leaves of the Captain.
            left = _with_holes(np.resize(speakers.talk(language, chance).sound, len(sound)), chance)
            sound += left * _gain(-chance.uniform(15, 30)) / _rms(left)
    if chance.random() < 0.12:
        sound = _with_holes(sound, chance)
    return Scene(_recorded(sound, noises, chance)[_LEAD_IN:], turns)


def _whole(clip: Clip) -> Said:
    return Said(clip.sound, clip.phrase, clip.phonemes, clip)


def _snatch(clip: Clip, chance: Random) -> Said:
    """A few words of real talk, most often from one pause to another."""
    if not clip.words:
        return _whole(clip)
    gaps = (then.start - word.end for word, then in pairwise(clip.words))
    pauses = [3 * FRAME, *(min(3 * FRAME, it + FRAME // 2) for it in gaps), 3 * FRAME]
    (first,) = chance.choices(range(len(clip.words)), pauses[:-1])
    limit = clip.words[first].start + _samples(chance.uniform(0.3, 2.2))
    stops = range(first + 1, 1 + max(first + 1, sum(it.end < limit for it in clip.words)))[-3:]
    words = clip.words[first : chance.choices(stops, [pauses[it] for it in stops])[0]]
    sound = clip.sound[words[0].start : words[-1].end]
    return Said(sound, "", "".join(it.phonemes for it in words), clip)


def _joined(first: Said, second: Said, pause: float, phrase: str) -> Said:
    at = max(0, len(first.sound) + _samples(pause - 0.06))
    sound = np.pad(second.sound, (at, len(first.sound)))
    sound[: len(first.sound)] += first.sound
    return Said(
        sound[: at + len(second.sound)], phrase, first.phonemes + second.phonemes, first.clip
    )


def _with_a_pause(said: Said, chance: Random, longest: float) -> Said:
    """At the quietest place in some third of it."""
    third, step = len(said.sound) // 3, FRAME // 4
    start = chance.randint(third // 2, 3 * third // 2)
    stretch = np.resize(said.sound[start:], (max(1, third // step), step))
    at = start + step * int(stretch.std(axis=1).argmin())
    pause = np.zeros(_samples(chance.uniform(0.05, longest)), "f4")
    return replace(said, sound=np.insert(said.sound, at, pause))


def _drawn_out(said: Said, chance: Random) -> Said:
    """Some loud part lasts up to a second and a half."""
    frames = said.sound[: len(said.sound) // FRAME * FRAME].reshape(-1, FRAME)
    if len(said.sound) > HEARING_RATE or len(frames) < 6:
        return said
    (start,) = chance.choices(range(1, len(frames) - 2), frames[1:-2].std(axis=1) ** 4 + 1e-12)
    end = start + chance.randint(3, 6)
    before, vowel, after = np.split(said.sound, [start * FRAME, end * FRAME])
    held = deliver(vowel, HEARING_RATE, len(vowel) / _samples(chance.uniform(0.3, 1.6)))
    held = soxr.resample(held, SPEAKING_RATE, HEARING_RATE, "QQ")
    return replace(said, sound=np.concatenate([before, held * vowel.std() / held.std(), after]))


def _in_own_voice(sound: Samples, chance: Random, spread: float = 4) -> Samples:
    """An adult or a child, near or far, who may shout or lose the first sound."""
    pitch = chance.choice(
        (chance.uniform(0.86, 1.1), chance.uniform(0.92, 1.1), chance.uniform(1.1, 1.42))
    )
    if chance.random() < 0.5 and 4 * FRAME < len(sound) < 2 * HEARING_RATE:  # At their own pace.
        sound = deliver(sound, HEARING_RATE, chance.uniform(0.7, 1.1) / pitch)
        pitch *= SPEAKING_RATE / HEARING_RATE
    voice: Samples = soxr.resample(sound, pitch, 1, "LQ")
    if chance.random() < 0.6:
        voice = _with_new_tune(voice, chance)
    if chance.random() < 0.15:  # Breath follows the voice's own loudness.
        breath = np.random.default_rng(chance.getrandbits(32)).standard_normal(len(voice), "f4")
        voice *= 1 + np.convolve(breath, np.hanning(12), "same")[: len(voice)] * chance.uniform(
            0, 0.5
        )
    voice = signal.lfilter([1, chance.uniform(-0.8, 0.6)], 1, voice).astype("f4")
    if chance.random() < 0.12:
        voice = np.tanh(voice * np.float32(chance.uniform(1, 4) / np.abs(voice).max()))
    if chance.random() < 0.06 and len(voice) > HEARING_RATE // 3:
        voice = voice[_samples(chance.uniform(0.04, _CLIPPED)) :]
    return voice * _gain(chance.uniform(-spread, spread)) / _rms(voice)


def _with_new_tune(sound: Samples, chance: Random) -> Samples:
    """Pitch and pace wander by a semitone or two, and so does the stress."""
    places = np.arange(len(sound))
    knots = np.linspace(0, len(sound), 2 + len(sound) // (6 * FRAME))
    rate = np.interp(places, knots, [2 ** chance.gauss(0, 0.08) for _ in knots])
    stress = np.interp(places, knots, [_gain(chance.gauss(0, 3)) for _ in knots])
    times = np.cumsum(rate) * (len(sound) / rate.sum())
    return cast(Samples, (np.interp(times, places, sound) * stress).astype("f4"))


def _recorded(sound: Samples, noises: Noises, chance: Random) -> Samples:
    """With the room's echo and noise, through a cheap microphone."""
    length = len(sound)
    if chance.random() < 0.5:
        response = room_response(chance.uniform(0.05, 0.6), chance.randrange(1000, 10**6))
        response[1:] *= chance.uniform(0.3, 1.6)
        spectrum = fft.rfft(sound, _FFT) * fft.rfft(response / np.linalg.norm(response), _FFT)
        sound = fft.irfft(spectrum)[:length]
    luck = chance.random()
    if luck < 0.95:  # The rest is digital silence, as a noise gate leaves.
        ratio = chance.uniform(-1, 16) if luck < 0.62 else chance.uniform(16, 55)
        noise = noises.any(length, chance) * _gain(-ratio)
        if chance.random() < 0.35:  # The microphone has only just opened.
            spoken = np.flatnonzero(np.abs(sound[_LEAD_IN:]) > 0.1)
            first = _LEAD_IN + (spoken[0] if spoken.size else WINDOW)
            noise[: max(0, first - _samples(chance.uniform(0, 1.2)))] = 0
        if chance.random() < 0.15:  # A recording ends.
            noise[length - chance.randrange(length // 4) :] = 0
        sound = sound + noise
    hertz = np.linspace(0, HEARING_RATE / 2, _FFT // 2 + 1, dtype="f4")
    knots = (0, 150, 400, 900, 1800, 3000, 4500, 6500, 8000)
    curve = np.interp(hertz, knots, [_gain(chance.gauss(0, 3.5)) for _ in knots]).astype("f4")
    if chance.random() < 0.2:
        curve *= (hertz < chance.choice((3400, 3900, 5500, 7000))) & (
            hertz > chance.uniform(0, 300)
        )
    sound = fft.irfft(fft.rfft(sound, _FFT) * curve)[:length]
    limit = np.abs(sound).max() * (chance.uniform(0.1, 0.7) if chance.random() < 0.07 else 1)
    return sound.clip(-limit, limit)


def _with_holes(sound: Samples, chance: Random) -> Samples:
    """A noise suppressor turns down some bands, for a moment at a time."""
    spectra = signal.stft(sound, nperseg=512)[2]
    dice = np.random.default_rng(chance.getrandbits(32))
    gains = np.where(dice.random((17, 40)) < chance.uniform(0.1, 0.4), 0.1, 1)
    spectra *= gains.repeat(16, 0).repeat(6, 1)[: len(spectra), : spectra.shape[1]]
    return cast(Samples, signal.istft(spectra)[1][: len(sound)])


def _gap(chance: Random) -> int:
    low, high = chance.choices(((-0.3, 0), (0, 0.4), (0.4, 1.6)), (2, 5, 4))[0]
    return _samples(chance.uniform(low, high))


def _samples(seconds: float) -> int:
    return round(seconds * HEARING_RATE)


def _gain(decibels: float) -> np.float32:
    return np.float32(10 ** (decibels / 20))


def _rms(sound: Samples) -> np.float32:
    loudness = np.resize(sound, (max(1, len(sound) // FRAME), FRAME)).std(axis=1)
    return np.float32(np.sqrt(np.mean(loudness[loudness >= 0.1 * loudness.max()] ** 2)) + 1e-6)
