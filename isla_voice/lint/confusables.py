"""The mistakes that only an ear would notice: words that sound alike, or cannot be heard."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from isla_voice.intents import Intent
from isla_voice.language.pack import Pack
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.lint import names
from isla_voice.messages import Command
from isla_voice.packs.overlay import Overlay
from isla_voice.packs.problems import Place, Problem, quoted
from isla_voice.packs.reader import STAND_IN

UnknownWords = Callable[[Sequence[str]], list[str]]

# Phrases are too close when one letter differs, unless they are so short that it is much of them.
SHORTEST_NEAR_PHRASE = 5
_QUOTED = re.compile('["“«]([^"“”«»]+)["”»]')


@dataclass(frozen=True)
class Spoken:
    text: str
    meaning: Command
    place: Place


def sound_alikes(overlay: Overlay, pack: Pack) -> Iterator[Problem]:
    sound = pack.manners.sound
    for key, name, like in names.alike(pack):
        cause = f"{quoted(name)} sounds like {quoted(like)}. Rename one of the two, if you can."
        yield (overlay.things[key].place / "name").problem(cause)
    for key, command in names.commands(pack):
        cause = f"Said alone, this is the command {command.intent}. Rename it, if you can."
        yield (overlay.things[key].place / "name").problem(cause)

    phrases = _phrases(overlay, pack)
    for phrase, other in _pairs(phrases, sound):
        # Two ways to throw back differ only by their names, which were compared above.
        if {phrase.meaning.intent, other.meaning.intent} != {Intent.THROW_BACK}:
            meaning = f"{other.meaning.intent} {other.meaning.slot}".strip()
            yield phrase.place.problem(
                f"{quoted(phrase.text)} sounds like {quoted(other.text)}, "
                f"which means {meaning}. Reword one of the two."
            )
    for phrase in phrases:
        if not sound(phrase.text):
            yield phrase.place.problem(f"{quoted(phrase.text)} cannot be said. Write it in words.")


def false_teaching(overlay: Overlay, pack: Pack) -> Iterator[Problem]:
    """Where a line quotes a phrase, the crew will say just that."""
    book = Phrasebook.of(pack)
    for entry in overlay.own.words(overlay.language).lines.values():
        quotes = (_QUOTED.findall(wording) for wording in entry.value.texts())
        for phrase in dict.fromkeys(phrase.strip() for phrase in chain(*quotes)):
            if "{" not in phrase and not book.match(phrase, Intent):
                yield entry.place.problem(
                    f"This teaches {quoted(phrase)}, which is no command. "
                    "Quote a phrase from commands.toml, or remove the quotes."
                )


def unheard_words(overlay: Overlay, pack: Pack, unknown_words: UnknownWords) -> Iterator[Problem]:
    reported: set[str] = set()
    for phrase in _phrases(overlay, pack):
        if not overlay.own.holds(phrase.place):
            continue
        for word in sorted(set(unknown_words([phrase.text])) - reported):
            reported.add(word)
            cause = f"The recogniser does not know the word {quoted(word)}. Use a commoner word."
            yield phrase.place.problem(cause)


def _phrases(overlay: Overlay, pack: Pack) -> list[Spoken]:
    """Everything that the crew can say, with the pack's own words first."""
    phrases = [
        Spoken(text, command, _origin(overlay, command))
        for command, texts in pack.phrases.items()
        for text in texts
        if STAND_IN not in text
    ]
    return sorted(phrases, key=lambda phrase: not overlay.own.holds(phrase.place))


def _origin(overlay: Overlay, command: Command) -> Place:
    if command.intent == Intent.STORY:
        return overlay.stories[command.slot].place / "title"
    if command.intent == Intent.THEME:
        return overlay.lines[f"set_{command.slot}"].place
    if command.intent == Intent.THROW_BACK:
        return overlay.things[command.slot].place / "name"
    return overlay.commands[command].place


def _pairs(said: list[Spoken], sound: Callable[[str], str]) -> Iterator[tuple[Spoken, Spoken]]:
    """Each one with the nearest later one that means something else, once for two meanings."""
    sounds = [sound(spoken.text) for spoken in said]
    paired = set()
    for start, (spoken, heard) in enumerate(zip(said, sounds, strict=True), start=1):
        near = process.extract(
            heard,
            sounds[start:],
            scorer=Levenshtein.distance,
            score_cutoff=int(len(heard) >= SHORTEST_NEAR_PHRASE),
            limit=None,
        )
        others = (said[start + index] for _, _, index in near)
        other = next((other for other in others if other.meaning != spoken.meaning), None)
        if other and (meanings := frozenset((spoken.meaning, other.meaning))) not in paired:
            paired.add(meanings)
            yield spoken, other
