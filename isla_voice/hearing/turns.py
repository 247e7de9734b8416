"""The speech on either side of a command, and whether it is in another voice."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from isla_voice.hearing.track import Analysis, Span, Track, analyse, decibels
from isla_voice.hearing.voice_activity import frames_in
from isla_voice.sound.samples import Samples

BLUR = frames_in(0.1)  # So near a window's edge, sound may still be its own.
_BESIDE, _ENOUGH_AFTER = frames_in(1.2), frames_in(1.0)  # So much speech tells whose it is.
_SOFT_ENDING = frames_in(0.5)  # A trailing "or not?" may be no louder than the room.
_SHORTEST_PAUSE, _SILENT = frames_in(0.13), 20.0  # Decibels below the command.
_NOISE_SEEN, _NOISE_SHARE = frames_in(3.0), 0.2  # The quietest fifth of it is the room's own.
_ABOVE_NOISE, _BELOW_COMMAND = 6.0, 6.0  # Decibels. Either makes a sound someone's speech.

_FEWEST_FRAMES = 4
_BACKGROUND = 15.0  # Decibels below a command. Nobody drops their voice so far in mid-sentence.
_ACTIVE, _VOWEL = 1 / 300, 1 / 30  # Of the loudest frame's power.
_PERIODIC = 0.7
_RIDGE = 10.0  # Squared decibels, added to each band's variance.
# A logistic regression on pairs of stretches from one real person, and from two.
_A_SEMITONE, _A_LOG_DISTANCE, _A_LOG_BREVITY, _BIAS = 0.22, 3.2, -4.0, -19.5
_MOST_SEMITONES = 10
_A_DECIBEL, _USUAL_STRESS = 0.3, 2.0

_A_LETTER = 0.08  # Seconds.
_SLOWER_OR_FASTER = 1.35


@dataclass(frozen=True)
class Side:
    speech: Analysis
    paused: bool  # There is a silence between it and the command.


@dataclass(frozen=True)
class Surroundings:
    command: Analysis
    before: Side
    after: Side
    sound: Samples  # Of all three.


def surroundings(track: Track, span: Span, patience: int, urgent: bool) -> Surroundings | None:
    """None until the silence after `span` has lasted `patience`, or the speech after it enough.

    What is `urgent` does not wait, and has nothing after it.
    """
    command = track.analysis(span)
    past = track.analysis(Span(track.now - _NOISE_SEEN, track.now)).power
    noise = float(np.quantile(decibels(past), _NOISE_SHARE))
    audible = min(noise + _ABOVE_NOISE, _loudness(command) - _BELOW_COMMAND)

    def spoken(frames: Span) -> npt.NDArray[np.bool_]:
        return track.voiced(frames) & (decibels(track.analysis(frames).power) > audible)

    later = np.flatnonzero(spoken(Span(span.end + 2 * BLUR, span.end + patience)))
    goes_on = later[1:].size and not urgent
    end = span.end + 2 * BLUR + int(later[0]) + _ENOUGH_AFTER if goes_on else span.end
    if not urgent and track.now < max(end, span.end + patience):
        return None
    earlier = np.flatnonzero(spoken(Span(span.start - patience, span.start - BLUR)))
    start = span.start - patience + int(earlier[-1]) + 1 - _BESIDE if earlier.size else span.start

    def side(beside: Span, edge: Span) -> Side:
        near = decibels(track.analysis(edge).power)
        silent = np.sum(near < max(audible, _loudness(command) - _SILENT))
        return Side(track.analysis(beside)[spoken(beside)], bool(silent >= _SHORTEST_PAUSE))

    before = side(Span(start, span.start - BLUR), Span(span.start - 2 * BLUR, span.start + BLUR))
    after = side(Span(span.end + BLUR, end), Span(span.end - BLUR, span.end + 2 * BLUR))
    wide = Span(start - BLUR, min(track.now, max(end, span.end + _SOFT_ENDING)))
    return Surroundings(command, before, after, track.sound(wide))


def change_of_voice(command: Analysis, beside: Analysis) -> float:
    """The log odds that the speech `beside` a command is someone else's. Infinite without any."""
    if len(beside) < _FEWEST_FRAMES:
        return np.inf
    softer = _loudness(command) - _loudness(beside)
    one, other = _active(command), _active(beside)
    if softer > _BACKGROUND or len(other) < _FEWEST_FRAMES:
        return np.inf
    # Hotelling's distance, which discounts the ways in which each voice varies by itself.
    apart = one.timbre.mean(axis=0) - other.timbre.mean(axis=0)
    within = np.vstack([each.timbre - each.timbre.mean(axis=0) for each in (one, other)])
    spread = np.einsum("tb,tc->bc", within, within) / len(within) + _RIDGE * np.eye(len(apart))
    return float(
        _A_SEMITONE * min(abs(_pitch(one) - _pitch(other)), _MOST_SEMITONES)
        + _A_LOG_DISTANCE * np.log(apart @ np.linalg.solve(spread, apart) + 1e-9)
        + _A_LOG_BREVITY * np.log(1 / len(one) + 1 / len(other))
        + _A_DECIBEL * max(0, softer - _USUAL_STRESS)
        + _BIAS
    )


def last_turn(sound: Samples, letters: int) -> tuple[int, float]:
    """How many frames its last `letters` take, and the log odds that the voice changed there."""
    frames, usual = analyse(sound), letters * _A_LETTER
    least, most = (
        frames_in(usual * pace) + BLUR for pace in (1 / _SLOWER_OR_FASTER, _SLOWER_OR_FASTER)
    )
    if least == most or len(frames) <= most + _FEWEST_FRAMES:
        return len(frames), -np.inf
    length = most - int(frames.power[-most:-least].argmin())
    before = frames[-length - _BESIDE : -length]
    audible = decibels(before.power) > np.quantile(decibels(frames.power), _NOISE_SHARE)
    odds = change_of_voice(frames[-length:], before[audible])
    # The transcript has words before them, so a speaker who was not found may be the same one.
    return length, odds if audible.sum() >= _FEWEST_FRAMES else -np.inf


def _active(sound: Analysis) -> Analysis:
    return sound[sound.power >= _ACTIVE * sound.power.max()]


def _loudness(sound: Analysis) -> float:
    return float(10 * np.log10(np.average(sound.power, weights=np.sqrt(sound.power))))


def _pitch(sound: Analysis) -> float:
    vowels = (sound.periodicity > _PERIODIC) & (sound.power > _VOWEL * sound.power.max())
    return float(np.median(sound.pitch[vowels] if vowels.sum() > 1 else sound.pitch))
