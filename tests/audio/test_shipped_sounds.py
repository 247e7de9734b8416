"""The files in audio/, as they decode. Each measure is also shown a sound that must fail it."""

from dataclasses import replace

import numpy as np
import pytest
import soundfile

from isla_voice.shipped import AUDIO
from isla_voice.sound.samples import SPEAKING_RATE
from scripts.sounds import measures
from scripts.sounds.catalogue import RECIPES
from scripts.sounds.signals import clock, count, length, noise, overdrive, phase
from tests.support.packs import every_set

EVERY_TURN = {"glimpse_island", "glimpse_flag", "cannon", "hit", "miss", "splash", "progress"}
OTHER_CUES = {"torn_sail", "listening", "victory", "defeat", "sea", "wake", "sleep"}
LAND, PIRATES = ([f"glimpse_{kind}_{n}" for n in range(1, 9)] for kind in ("island", "flag"))
THINGS = [thing for pack in every_set() for thing in pack.things]
LEAST_DISTANCE = 0.2
LONGEST_HELD_TONE = 0.5
LEAST_ROAD_MARGIN = 10


@pytest.fixture(scope="module")
def sounds():
    return measures.shipped()


def those(sounds, test):
    return [name for name, wave in sounds.items() if test(wave)]


def click(bed):
    """How sharply a loop bends at its seam, where 1 is the sharpest of 999 in 1000 other places."""
    bends = np.abs(np.diff(np.roll(bed, 2), 2))
    return bends[:2].max() / np.quantile(bends, 0.999)


def test_there_is_a_sound_and_a_recipe_for_each_thing_and_cue(sounds):
    wanted = {*THINGS, *LAND, *PIRATES, *EVERY_TURN, *OTHER_CUES}
    assert set(sounds) == {recipe.name for recipe in RECIPES} == wanted


def test_they_are_mono_at_the_rate_of_speech_and_small():
    files = list(AUDIO.iterdir())
    formats = {(info.channels, info.samplerate) for info in map(soundfile.info, files)}
    assert formats == {(1, SPEAKING_RATE)}
    assert sum(file.stat().st_size for file in files) < 3_000_000


def test_none_holds_up_the_game(sounds):
    assert all(1.2 <= length(sounds[thing]) <= 1.8 for thing in THINGS)
    assert all(length(sounds[glimpse]) <= 1.2 for glimpse in (*LAND, *PIRATES))
    assert all(length(sounds[cue]) <= 1 for cue in EVERY_TURN)
    assert length(sounds["listening"]) <= 0.1


def test_all_are_as_loud_as_speech_but_the_listening_tap(sounds):
    assert those(sounds, lambda wave: abs(measures.loudness(wave) + 20) > 0.5) == ["listening"]
    assert measures.loudness(sounds["listening"]) < -30


def test_none_comes_near_clipping(sounds):
    assert not those(sounds, lambda wave: measures.true_peak(wave) > -2)


def test_all_but_the_loop_start_and_end_in_silence(sounds):
    assert those(sounds, lambda wave: max(abs(wave[0]), abs(wave[-1])) > 1e-3) == ["sea"]


def test_the_sea_loops_without_a_click_or_a_jump_in_level(sounds):
    sea = sounds["sea"]
    before, after = sea[-count(0.2) :], sea[: count(0.2)]
    assert click(sea) < 1 < click(sea[: np.argmax(np.abs(sea - sea[0]))])
    assert abs(20 * np.log10(after.std() / before.std())) < 2


def test_they_carry_on_a_small_speaker_and_over_a_road(sounds):
    assert not those(sounds, lambda wave: measures.small_speaker_loss(wave) > 4)
    assert not those(sounds, lambda wave: measures.road_margin(wave) < LEAST_ROAD_MARGIN)


def test_a_bare_rumble_would_not_carry():
    rumble = noise(np.random.default_rng(0), 1.5, 60, 160)
    rumble *= 10 ** ((-20 - measures.loudness(rumble)) / 20)
    assert measures.small_speaker_loss(rumble) > 4
    assert measures.road_margin(rumble) < LEAST_ROAD_MARGIN


def test_none_holds_a_tone_like_a_siren_or_a_horn(sounds):
    assert not those(sounds, lambda wave: measures.held_tone(wave) > LONGEST_HELD_TONE)


@pytest.mark.parametrize(
    "pitches",
    [
        [1000 + 400 * np.sin(2 * np.pi * 3 * clock(1))],
        [np.where(clock(1) < 0.5, 435.0, 580.0)],
        [np.full(count(0.7), 420.0), np.full(count(0.7), 500.0)],
    ],
    ids=["yelping siren", "two-tone siren", "car horn"],
)
def test_a_siren_or_a_horn_would_be_caught(pitches):
    alarm = sum(overdrive(np.sin(phase(pitch)), 3) for pitch in pitches)
    assert measures.held_tone(alarm) > LONGEST_HELD_TONE


def test_no_two_are_close(sounds):
    distance, *pair = measures.distances({n: w for n, w in sounds.items() if n != "sea"})[0]
    assert distance > LEAST_DISTANCE, pair


def test_each_glimpse_is_more_like_its_own_kind_than_the_other(sounds):
    prints = [measures.fingerprint(sounds[glimpse]) for glimpse in (*LAND, *PIRATES)]
    for place, row in enumerate(measures.distance_table(prints, prints)):
        own, other = np.split(row, 2)[:: 1 if place < len(LAND) else -1]
        assert own.sum() / (len(own) - 1) < other.mean(), place


def test_a_later_and_softer_copy_would_be_close(sounds):
    copy = 0.3 * np.pad(sounds["frog"], (count(0.33), 0))
    ((distance, *_),) = measures.distances({"frog": sounds["frog"], "copy": copy})
    assert distance < LEAST_DISTANCE / 4


def test_the_script_rebuilds_a_sound_from_each_of_its_files():
    """`python -m scripts.sounds --check` tries them all."""
    sample = {recipe.synthesise.__module__: recipe for recipe in reversed(RECIPES)}
    assert not [recipe.name for recipe in sample.values() if not recipe.is_shipped()]
    assert not replace(RECIPES[3], lufs=-19).is_shipped()
