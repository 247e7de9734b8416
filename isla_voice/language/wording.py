"""From a line's id to its words."""

import re
from collections.abc import Mapping, Sequence

from isla_voice.faults import Fault
from isla_voice.language.pack import Pack
from isla_voice.messages import Command

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
_ADDRESS = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")  # "{Dis|Dites} oui": to one player, or a crew.
_SENTENCE_BREAK = re.compile(r"(?:^|[.!?]\s+)[¡¿]?$")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?…])\s++(?![»”a-zß-ÿ])")
_SINGULAR_ZERO = ("fr",)
_SPANISH_I = re.compile("(?i)h?[ií](?![aeo])")  # "Ana e Inés", but "agua y hielo".
# Paths, commands and model names are copied by the reader, so their case must not change.
_PROSE = ("thing", "things", "other", "treasure", "island", "level", "title", "titles")


def word(pack: Pack, line: str, /, **details: object) -> str:
    return fill(wordings(pack, line, details)[0], details)


def phrase(pack: Pack, command: Command) -> str:
    """The words that the game teaches for a command."""
    if command not in pack.phrases and (line := f"phrase_{command.intent}") in pack.lines:
        return word(pack, line, player=command.slot.rpartition(",")[2])
    plain = pack.phrases.get(Command(command.intent), (command.intent,))
    return pack.phrases.get(command, plain)[0]


def describe(pack: Pack, fault: Fault) -> str:
    return word(pack, fault.line, **fault.details)


def wordings(
    pack: Pack, line: str, details: Mapping[str, object], brief: bool = False
) -> tuple[str, ...]:
    entry = pack.lines[line]
    count = details.get("count")
    singular = count == 1 or (count == 0 and pack.language in _SINGULAR_ZERO)
    if brief and entry.brief == ():
        return ()
    if singular and entry.one:
        return entry.one
    return entry.brief if brief and entry.brief else entry.wordings


def addressed(text: str, players: int = 1) -> str:
    return _ADDRESS.sub(r"\1" if players == 1 else r"\2", text)


def forms(*texts: str) -> list[str]:
    """Each text as one player hears it and, if that differs, as a crew does."""
    return list(dict.fromkeys(addressed(text, players) for text in texts for players in (1, 2)))


def fill(wording: str, details: Mapping[str, object], players: int = 1) -> str:
    """Fill in one pass, so that braces in a player's name are never read as a placeholder."""
    wording = addressed(wording, players)

    def value(placeholder: re.Match[str]) -> str:
        text = str(details.get(placeholder[1], placeholder[0]))
        if placeholder[1] in _PROSE and _SENTENCE_BREAK.search(wording[: placeholder.start()]):
            return text[:1].upper() + text[1:]
        return text

    return PLACEHOLDER.sub(value, wording)


def sentences(text: str) -> list[str]:
    return list(filter(None, _BETWEEN_SENTENCES.split(text)))


def joined(pack: Pack, names: Sequence[str], last_join: str = "list_and") -> str:
    *others, last = names
    if not others:
        return last
    wording = wordings(pack, last_join, {})[0]
    if pack.language == "es" and _SPANISH_I.match(last):
        wording = wording.replace(" y {last}", " e {last}")
    return fill(wording, {"first": ", ".join(others), "last": last})
