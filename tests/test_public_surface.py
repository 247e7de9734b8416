"""What programs may rely on. A name may be added here, but none may ever leave."""

import re

import pytest

from isla_voice import __version__
from isla_voice.cli.main import main
from isla_voice.intents import Intent
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import PromptKind
from isla_voice.packs.loading import load_pack
from isla_voice.records.logbook import Logbook
from isla_voice.records.voyage import Save
from isla_voice.rules.game import Result
from isla_voice.settings import Settings
from tests.support.program import TypedGame

VOYAGE = """--level --sea-wolves --challenge --classic --players --language --seed --pack --events
    --crew --speed --volume --effects --voice --narration --reading --recogniser --profile
    --theme --spyglass --pace --shares --no-shares --daily --endless"""
DEVICES = "--input-device --output-device --spyglass-device"
FLAGS = {
    "play": f"""{VOYAGE} {DEVICES} --text --resume --screen-reader --push-to-talk --switch --clap
        --interruption --no-screen-reader --no-push-to-talk --no-switch --no-clap
        --no-interruption""",
    "demo": f"{VOYAGE} --out",
    "hear": "--language --pack --recogniser --expect --phrases",
    "check": f"{DEVICES} --language --report",
    "models": "list get remove",
    "pack": "new check install list remove",
    "pack install": "--default --yes",
    "pack remove": "--yes",
    "saves": "export import",
    "pack new": "--theme --language",
    "box": f"{VOYAGE} {DEVICES} --wake-phrase install uninstall",
    "serve": "--uri --pack",
}
ALWAYS_UNDERSTOOD = {
    "ready": "ready",
    "island in sight": "island_in_sight",
    "we are under attack": "under_attack",
    "keep it": "keep",
    "throw it back": "discard",
    "fire": "fire",
    "land ho": "land",
    "yes": "yes",
    "no": "no",
    "say that again": "repeat",
    "help": "help",
    "where are we": "status",
    "undo that": "undo",
    "pause": "pause",
    "stop": "pause",
    "carry on": "resume",
    "new map": "new_map",
    "give us a clue": "clue",
    "quit the game": "quit",
}
NAMES = [
    (
        Intent,
        """ready island_in_sight under_attack keep discard fire throw_back land yes no repeat help
        rules status explain undo pause resume new_map missed_list skip quit just_play players level
        story list_stories surprise again read_map logbook new_crew home_crew
        names more_help variant theme any_theme list_themes settings speed volume
        effects next_voice narration reading clap language reset wake spyglass pace guess rename
        clue forgot leave join swap hand_over shares fewer more record harder sounds""",
    ),
    (PromptKind, "setup ready call decide fire land again confirm clarify paused"),
    (Result, "won wrong_island sunk abandoned"),
    (
        Settings.model_fields,
        """language speed volume effects voice narration reading level variant crew players profile
        screen_reader push_to_talk switch clap interruption recogniser input_device output_device
        wake_phrase words theme spyglass pace spyglass_device pictures shares""",
    ),
    (Save.model_fields, "format voyage language pack folder place saved_at order ending_heard"),
    (
        Logbook.model_fields,
        "format players voyages old aboard stories_heard cards_used last_set told",
    ),
    (
        load_pack().components.levels["normal"].elements,
        """volcano waterfall raft parrot beehive coconut bell_tower dolphin rattlesnake windmill
        cave frog steel_drum owl cooking_pot""",
    ),
]


def printed(capsys, *words):
    with pytest.raises(SystemExit, match="0"):
        main(words)
    return capsys.readouterr().out


@pytest.mark.parametrize("command", FLAGS)
def test_each_command_keeps_its_flags(capsys, command):
    without_examples = printed(capsys, *command.split(), "--help").partition("examples:")[0]
    offered = re.findall(r"[\w-]+", without_examples)
    assert set(FLAGS[command].split()) <= set(offered)


@pytest.mark.parametrize("command", ["", *(name for name in FLAGS if " " not in name)])
def test_help_gives_examples(capsys, command):
    assert re.search(rf"(?is)examples?:.*isla {command}", printed(capsys, *command.split(), "-h"))


def test_the_version_is_printed(capsys):
    assert printed(capsys, "--version") == f"isla {__version__}\n"


@pytest.mark.parametrize(("names", "promised"), NAMES)
def test_no_name_has_changed(names, promised):
    assert set(map(str, names)) == set(promised.split())


def test_the_promised_english_phrases_are_understood():
    phrasebook = Phrasebook.of(load_pack())
    heard = {phrase: phrasebook.match(phrase, Intent).intent for phrase in ALWAYS_UNDERSTOOD}
    assert heard == ALWAYS_UNDERSTOOD


@pytest.mark.slow
def test_each_event_keeps_its_fields(tmp_path):
    with TypedGame(tmp_path, "--text", "--seed", 1) as game:
        game.play_until("again")
    shapes = {" ".join([event.pop("event") + ":", *event]) for event in game.events}
    assert shapes == {
        "card: elements",
        "token: kind element",
        "token: kind skulls",
        "said: text",
        "prompt: kind expects",
        "prompt: kind expects holder",
        "heard: intent",
        "battle: hits sails",
        "end: result",
        "stars: stars total rank players",
    }
    calls = [event for event in game.logged("prompt") if event["kind"] == "call"]
    assert calls[0]["expects"] == ["island_in_sight", "under_attack"]
