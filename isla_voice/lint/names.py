"""Names of things that a crew may mix up, with each other or with a command."""

from collections.abc import Iterator
from itertools import combinations

from isla_voice.intents import Intent
from isla_voice.language.pack import Pack
from isla_voice.language.wording import word
from isla_voice.messages import Command

# Names are too close when a third of their letters or fewer differ: "cat" and "hat".
LETTERS_PER_DIFFERENCE = 3


def alike(pack: Pack) -> Iterator[tuple[str, str, str]]:
    """A thing's id, one of its names, and the first later thing's name that sounds like it."""
    names = [
        (key, name, pack.manners.sound(name))
        for key, thing in pack.things.items()
        for name in (thing.bare, *thing.also)
    ]
    told = set()
    for (key, name, sound), (later, other, its_sound) in combinations(names, 2):
        if key == later or key in told or {key, later} <= pack.components.distractions.keys():
            continue
        leeway = len(sound) // LETTERS_PER_DIFFERENCE
        if sound and abs(len(sound) - len(its_sound)) <= leeway >= _distance(sound, its_sound):
            told.add(key)
            yield key, name, other


def commands(pack: Pack) -> Iterator[tuple[str, Command]]:
    """Each thing whose name, said alone, is a command."""
    sound = pack.manners.sound
    meanings = {sound(text): it for it, texts in pack.phrases.items() for text in texts}
    for key, thing in pack.things.items():
        if (command := meanings.get(sound(thing.bare))) and command.intent != Intent.THROW_BACK:
            yield key, command


def about_words(pack: Pack) -> list[str]:
    """What a theme of words has been made of, and any advice, in its own language."""
    lists = {
        "words_made": [thing.name for thing in pack.things.values()],
        "words_alike": [*dict.fromkeys(name for _, *pair in alike(pack) for name in pair)],
        "words_commands": [pack.things[key].name for key, _ in commands(pack)],
    }
    return [
        word(pack, line, words=", ".join(words), count=len(words))
        for line, words in lists.items()
        if words
    ]


def _distance(one: str, other: str) -> int:
    """Levenshtein's, since a browser has no library for it."""
    row: list[int] = [*range(len(other) + 1)]
    for letter in one:
        above, row = row, [row[0] + 1]
        for n, theirs in enumerate(other):
            row.append(min(above[n] + (letter != theirs), above[n + 1] + 1, row[n] + 1))
    return row[-1]
