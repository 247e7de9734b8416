import pytest

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.dialogue.turn import Library
from isla_voice.packs.loading import load_pack
from isla_voice.settings import Settings
from tests.support.sitting import Sitting


@pytest.mark.parametrize(
    ("phrase", "change"),
    [
        ("faster", {"speed": 1.2}),
        ("slower", {"speed": 0.85}),
        ("louder", {"volume": 9}),
        ("quieter sounds", {"effects": 5}),
        ("change the voice", {"voice": "system"}),
        ("talk less", {"narration": "brief"}),
        ("read it slowly", {"reading": "slow"}),
        ("speak French", {"language": "fr"}),
    ],
)
def test_a_setting_changes_at_sea_and_is_remembered(phrase, change):
    sitting = Sitting().play_until(Moment.DECIDE)
    before = sitting.state.voyage
    sitting.give(phrase)
    assert (sitting.remembered, sitting.state.voyage) == (change, before)


def test_speed_runs_from_its_slowest_to_its_fastest():
    sitting = Sitting()
    sitting.give(*["faster"] * 10)
    assert sitting.state.settings.speed == 3
    sitting.give(*["slower"] * 10)
    assert sitting.state.settings.speed == 0.7


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_back_to_normal_is_understood_in_any_language_and_keeps_what_was_typed(language):
    typed = {"players": ("Zoë",), "switch": True}
    sitting = Sitting(language=language, speed=3, volume=1, narration="brief", **typed)
    sitting.give("back to normal")
    assert sitting.state.settings == Settings(**typed)


def test_brief_narration_is_shorter_and_plays_the_same_game():
    full, brief = (Sitting(narration=n).play_until(Moment.AGAIN) for n in ("full", "brief"))
    assert brief.events == full.events
    assert len("".join(brief.transcript)) < 0.9 * len("".join(full.transcript))


def test_a_home_assistant_keeps_its_own_volume():
    sitting = Sitting(venue=Venue.REMOTE)
    assert "home assistant" in sitting.give("louder")
    assert not sitting.remembered


class WithoutFrench(Sitting):
    library = Library(load_pack, lambda _: (), lambda _, language: "vosk-fr" * (language == "fr"))


def test_a_language_that_cannot_be_heard_is_refused_with_what_to_fetch():
    sitting = WithoutFrench(venue=Venue.ALOUD)
    assert "isla models get vosk-fr" in sitting.give("speak French")
    assert (sitting.state.language, sitting.remembered) == ("en", {})


def test_back_to_normal_never_returns_to_a_language_that_cannot_be_heard():
    sitting = WithoutFrench(venue=Venue.ALOUD, state={"usual_language": "fr"}, language="en")
    sitting.give("back to normal")
    assert sitting.state.language == "en"


def test_typing_needs_no_model_in_any_language():
    sitting = WithoutFrench()
    sitting.give("speak French")
    assert sitting.state.language == "fr"
