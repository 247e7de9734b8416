from contextlib import ExitStack, closing
from functools import partial

import pytest

from isla_voice.frontends.box.standby import Standby
from isla_voice.frontends.hosting import lay_table
from isla_voice.intents import Intent
from isla_voice.messages import Command, NearMiss, PromptKind, Signal, Sound
from isla_voice.packs.loading import load_pack
from isla_voice.table import Request, Venue
from tests.support.tables import Seat, sit, words

WAKE = "Ahoy, Captain!"


class Box(Seat):
    @property
    def asleep(self):
        return self.table.asleep

    def read(self, text):
        """Asleep, it is handed only what its listener would take for the wake phrase."""
        if not self.reply:
            self.open()
        if Intent.WAKE in self.prompt.listens:
            return self.take(self.phrasebook.match(text, [Intent.WAKE]) or Signal.TALK)
        return super().read(text)


@pytest.fixture
def switch_on(isla_home):
    with ExitStack() as boxes:

        def switch_on(**overrides):
            lay = partial(lay_table, Request(Venue.BOX, overrides), isla_home)
            return boxes.enter_context(closing(Box(Standby(lay, load_pack(), print))))

        yield switch_on


def walk_away(box):
    goodbye = box.take(Signal.LONG_SILENCE)
    box.waiting()
    return goodbye


def test_each_sitting_knows_whether_the_earbud_is_there(switch_on):
    box = switch_on()
    box.open()
    for signal, refused in ((Signal.PRIVATE_ON, False), (Signal.PRIVATE_OFF, True)):
        assert not box.take(signal).cues
        box.read(WAKE)
        assert ("earbud" in words(box.read("secret spyglass"))) == refused
        walk_away(box)


def test_it_boots_asleep_and_without_a_word(switch_on):
    box = switch_on()
    assert box.open().cues == (Sound("sleep"),)
    assert box.prompt.listens == (Intent.WAKE,)


@pytest.mark.parametrize("given", [*Signal, Command("yes"), NearMiss(Command("wake"))])
def test_nothing_else_wakes_it(switch_on, given):
    box = switch_on()
    assert not box.take(given).cues
    assert box.asleep


def test_it_wakes_with_a_sound_and_sleeps_with_one(switch_on):
    box = switch_on()
    assert box.read(WAKE).cues[0] == Sound("wake")
    assert box.prompt.kind is PromptKind.SETUP
    goodbye = walk_away(box)
    assert goodbye.cues[-1] == Sound("sleep")
    assert not goodbye.last
    assert box.asleep


def test_its_own_goodbye_cannot_wake_it(switch_on):
    box = switch_on()
    box.read(WAKE)
    assert "ahoy, Captain" in words(box.read("quit the game"))
    assert not box.read(WAKE).cues
    box.waiting()
    assert box.read(WAKE).cues


def test_it_asks_for_the_saved_crew_and_then_offers_their_voyage(switch_on, isla_home):
    (isla_home / "settings.toml").write_text('players = ["Zoë", "Ben"]')
    box = switch_on()
    for line in (WAKE, "yes", "just play"):
        box.read(line)
    assert box.prompt.kind is PromptKind.READY
    walk_away(box)
    assert "Zoë and Ben" in words(box.read(WAKE))
    box.read("yes")
    box.read("yes")
    assert box.prompt.kind is PromptKind.READY


def test_a_new_crew_gets_the_usual_settings_and_the_same_wake_phrase(switch_on, isla_home):
    (isla_home / "settings.toml").write_text('players = ["Ana"]\nspeed = 3\nwake_phrase = "Yo ho"')
    box = switch_on()
    assert not box.read(WAKE).cues
    box.read("yo ho")
    box.read("no")
    assert box.settings.speed == 1
    assert "Yo ho" in words(walk_away(box))


def test_after_visitors_it_listens_in_the_familys_language(switch_on, isla_home):
    (isla_home / "settings.toml").write_text('players = ["Ana"]\nlanguage = "es"')
    box = switch_on()
    for _ in range(2):
        assert box.read("¡Hola, capitán!").cues
        box.take(Command(Intent.NO))
        box.take(Command(Intent.LANGUAGE, "fr"))
        goodbye = walk_away(box)
        assert "hola, capitán" in words(goodbye)
        assert (goodbye.pack.language, box.pack.language) == ("fr", "es")
    assert box.read("¡Hola, capitán!").cues


@pytest.mark.parametrize("phrase", ["Ohé, capitaine !", WAKE])
def test_left_in_another_language_it_wakes_to_either_phrase(switch_on, phrase):
    box = switch_on()
    box.read(WAKE)
    box.take(Command(Intent.LANGUAGE, "fr"))
    assert "ohé, capitaine" in words(walk_away(box))
    assert box.read(phrase).cues


def test_a_wake_phrase_with_no_words_leaves_the_usual_one(switch_on):
    assert switch_on(wake_phrase="!!!").read(WAKE).cues


def test_damage_found_at_boot_is_told_once_on_waking(switch_on, isla_home):
    (isla_home / "voyage-1.json").write_text("{")
    box = switch_on()
    assert words(box.read(WAKE)).count("voyage-1-damaged-1.json") == 1
    walk_away(box)
    assert "damaged" not in words(box.read(WAKE))


def test_in_a_car_it_announces_itself_and_stays_awake(switch_on):
    box = switch_on(profile="car")
    assert words(box.open()).startswith("Isla a la Vista is switched on.")
    walk_away(box)
    assert not box.asleep


FAMILY = '# Ours\nplayers = ["Zoë", "Ben"]\nspeed = 2\nvolume = 3\n'


def visit(box, *lines):
    said = " ".join(words(box.read(line)) for line in (WAKE, *lines))
    return f"{said} {words(walk_away(box))}"


def test_visitors_touch_nothing_of_the_familys(switch_on, isla_home):
    (isla_home / "settings.toml").write_text(FAMILY, "utf-8")
    box = switch_on()
    visit(box, "yes", "just play")
    theirs = {name: (isla_home / name).read_bytes() for name in ("settings.toml", "voyage-1.json")}
    said = visit(box, "no", "three players", "expert", "faster", "speak French", "oui")
    assert "Zoë" not in said.partition("again?")[2]
    assert {name: (isla_home / name).read_bytes() for name in theirs} == theirs
    assert "voyage, with Zoë and Ben aboard" in visit(box, "yes")
    assert (box.settings.speed, box.settings.volume) == (2, 3)


def test_a_family_that_was_taken_for_visitors_comes_back_by_voice(switch_on, isla_home):
    (isla_home / "settings.toml").write_text(FAMILY, "utf-8")
    box = switch_on()
    visit(box, "yes", "just play")
    box.read(WAKE)
    assert "it's us again" in words(box.read("no"))
    assert "voyage, with Zoë and Ben aboard" in words(box.read("it's us again"))
    assert box.settings.speed == 2
    assert box.read("yes").prompt.kind is PromptKind.READY


def test_visitors_are_offered_no_voyage_but_can_ask_for_theirs(switch_on, isla_home):
    (isla_home / "settings.toml").write_text(FAMILY, "utf-8")
    box = switch_on()
    assert "tell me who you are" in visit(box, "no", "three players", "just play")
    assert "unfinished" not in visit(box, "yes")
    box.read(WAKE)
    assert "unfinished" not in words(box.read("no"))
    assert "Is that Mango, Pickles and Barnacle" in words(box.read("carry on"))
    assert "unfinished" in words(box.read("yes"))
    assert box.read("yes").prompt.kind is PromptKind.READY
    assert (box.settings.crew, box.settings.players) == (3, ())


def test_a_box_offers_no_voyage_that_others_sailed_from_the_same_folder(switch_on, isla_home):
    (isla_home / "settings.toml").write_text(FAMILY, "utf-8")
    sit(isla_home, "just play", overrides={"players": ("Ana",)})
    assert "Ana" not in visit(switch_on(), "yes")
