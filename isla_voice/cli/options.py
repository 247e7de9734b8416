"""The flags that several commands share, and the table that they ask for."""

import argparse
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from isla_voice.cli.system_language import system_language
from isla_voice.faults import Fault, Misuse
from isla_voice.frontends.hosting import lay_table
from isla_voice.language.allowed import allowed
from isla_voice.language.choice import require_language
from isla_voice.language.pack import Pack
from isla_voice.language.pronunciation import unreadable_names
from isla_voice.packs.loading import best_pack, languages_of
from isla_voice.rules.components import Level
from isla_voice.settings import Settings, language_code
from isla_voice.storage.disk import Disk
from isla_voice.storage.folders import home_folder
from isla_voice.storage.settings_file import SettingsFile
from isla_voice.table import Request, Table, Venue
from isla_voice.table.settings_errors import unknown_language, unknown_words
from isla_voice.table.start import merge_settings

# What each flag takes, and what it does.
_VOYAGE = {
    "level": ("|".join(Level), "how hard the map is"),
    "spyglass": ("open|ear|secret", "all hear what is in sight, or its sound, or the holder alone"),
    "pace": ("full|brisk", "at a brisk pace, the Captain calls and fires"),
    "language": ("en|fr|es", "by default, the one you last chose, or else the system's"),
    "seed": ("N", "a repeatable voyage, with no set-up"),
    "pack": ("PATH", "a folder of your own content"),
    "theme": ("NAME", "coral, cinnamon, moonlight, any, or an installed pack"),
    "events": ("FILE", "log the game as JSON lines"),
}
_SITTING = {
    "crew": ("N", "how many take turns, from 1 to 8; those with no name get a pirate's"),
    "speed": ("TIMES", "how fast the Captain speaks, from 0.7 to 3"),
    "volume": ("N", "the Captain's volume, from 1 to 10"),
    "effects": ("N", "the volume of the sounds, from 0 to 10"),
    "voice": ("NAME", "an installed voice, or 'system' for the system's own"),
    "narration": ("full|brief", "how much the Captain says"),
    "reading": ("once|slow|twice", "how the list is read; slow and twice suit beginners"),
    "recogniser": ("auto|vosk|whisper", "auto takes Vosk if its model is installed"),
    "profile": ("home|car", "car never hurries anyone, and speaks up over the road"),
}
DEVICES = {
    "input_device": ("NAME", "part of the microphone's name"),
    "output_device": ("NAME", "part of the speaker's name"),
    "spyglass_device": ("NAME", "part of the name of the secret spyglass's earbud"),
}
_TYPES = {"seed": int, "pack": Path, "events": Path}
_SWITCHES = {
    "screen_reader": "leave the speaking to a screen reader or a braille display",
    "push_to_talk": "listen only after Enter is pressed",
    "switch": "play with one switch: choices are spoken in turn, and a key takes one",
    "clap": "let a clap make the call or fire the cannon",
    "interruption": "let the crew speak over the Captain (on unless turned off)",
}


class _Crew(argparse.Action):
    """Names may have spaces after their commas, or instead of them. A number is a crew's size."""

    def __call__(self, _: Any, flags: argparse.Namespace, words: Any, __: Any = None) -> None:
        names = (" " if any("," in word for word in words) else ",").join(words)
        setattr(flags, "crew" if names.isdecimal() else "players", names)


def add_flags(group: argparse._ActionsContainer, *names: str) -> None:
    for name in names:
        takes, meaning = (_VOYAGE | _SITTING | DEVICES)[name]
        group.add_argument(_flag(name), type=_TYPES.get(name, str), metavar=takes, help=meaning)


def add_actions(
    parser: argparse.ArgumentParser, *actions: Callable[[argparse.Namespace], int | None]
) -> list[argparse.ArgumentParser]:
    """Each function gives an action its name and its help."""
    group = parser.add_subparsers(title="actions", required=not parser.get_default("run"))
    for act in actions:
        action = group.add_parser(act.__name__[1:], help=act.__doc__, description=act.__doc__)
        action.set_defaults(run=act)
    return [*group.choices.values()]


def add_voyage_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the voyage")
    about = "up to 8 names, youngest first"
    group.add_argument("--players", nargs="+", action=_Crew, metavar="Ana,Ben", help=about)
    add_flags(group, *_VOYAGE)
    about = "hand the list out among the players"
    group.add_argument("--shares", action=argparse.BooleanOptionalAction, help=about)
    variants = group.add_mutually_exclusive_group()
    for variant, meaning in (
        ("sea_wolves", "the list is bare names, read briskly, with no sounds"),
        ("challenge", "the list starts short, and grows with each win"),
        ("daily", "the map of the day, which is the same for everyone"),
        ("endless", "all the islands at once, and a list that keeps growing"),
        ("classic", "the usual game, whatever was chosen last time"),
    ):
        variants.add_argument(
            _flag(variant), dest="variant", action="store_const", const=variant, help=meaning
        )
    add_flags(parser.add_argument_group("settings, for this sitting only"), *_SITTING)


def add_player_flags(parser: argparse.ArgumentParser) -> None:
    """For the commands that real people play by voice."""
    group = parser.add_argument_group("devices and other ways to play")
    add_flags(group, *DEVICES)
    for name, meaning in _SWITCHES.items():
        group.add_argument(_flag(name), action=argparse.BooleanOptionalAction, help=meaning)


def open_table(flags: argparse.Namespace, venue: Venue) -> Table:
    return lay_table(request(flags, venue), home_folder(), getattr(flags, "events", None))


def request(flags: argparse.Namespace, venue: Venue) -> Request:
    return Request(
        venue=venue,
        overrides=overrides(flags),
        seed=getattr(flags, "seed", None),
        resume=getattr(flags, "resume", False),
        pack=getattr(flags, "pack", None),
        system_language=system_language(),
    )


def overrides(flags: argparse.Namespace) -> dict[str, object]:
    """The settings that were given as flags, checked as the settings file is."""
    given = _given(flags, Settings.model_fields)
    try:
        settings = Settings.model_validate(given)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        takes = allowed(pack_for_messages(flags), name)
        raise Misuse("flag_wrong", name=_flag(name), value=given[name], allowed=takes) from error
    # Names say how many there are, whatever size of crew was remembered.
    names = [*given, "crew"] if "players" in given else given
    return {name: getattr(settings, name) for name in names}


def chosen_settings(flags: argparse.Namespace) -> Settings:
    """The saved settings and the flags together, for a command that lays no table."""
    return merge_settings(saved_settings(), overrides(flags))


def saved_settings() -> Settings:
    return SettingsFile(_untouched_home()).read()


def settings_troubles(pack: Pack) -> list[Fault]:
    """Whatever `saved_settings` passes over."""
    file = SettingsFile(disk := _untouched_home())
    settings = file.read()
    file.complain(partial(allowed, pack))
    return [
        *disk.notices,
        *unknown_language(settings, pack.languages),
        *unknown_words(settings, pack),
        *unreadable_names(settings.players, pack),
    ]


def fault_settings(flags: argparse.Namespace) -> Settings:
    """Where and how to speak of a fault, even if the fault is in another flag."""
    return merge_settings(saved_settings(), _given(flags, ("output_device", "screen_reader")))


def chosen_pack(flags: argparse.Namespace, settings: Settings) -> Pack:
    """For a command that lays no table."""
    path = getattr(flags, "pack", None)
    require_language(overrides(flags).get("language"), languages_of(path))
    return best_pack((settings.language, system_language()), path)


def pack_for_messages(flags: argparse.Namespace) -> Pack:
    """The built-in pack, since a family's own may be what is at fault."""
    wishes = (_flagged_language(flags), saved_settings().language, system_language())
    return best_pack(wishes)


def home_pack(flags: argparse.Namespace) -> Pack:
    """The built-in pack in the household's language, whatever a crew has switched to since."""
    return best_pack((_flagged_language(flags), system_language()))


def _untouched_home() -> Disk:
    """Only a table may set a damaged file aside, since a table always says that it has."""
    return Disk(home_folder(), hands_off=True)


def _given(flags: argparse.Namespace, names: Iterable[str]) -> dict[str, object]:
    return {name: value for name in names if (value := getattr(flags, name, None)) is not None}


def _flagged_language(flags: argparse.Namespace) -> str:
    return language_code(getattr(flags, "language", None) or "")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
