"""Settings that are well formed, but do not fit the pack."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice

from isla_voice.faults import MOST_COMPLAINTS, Fault
from isla_voice.language.pack import Pack
from isla_voice.settings import Settings


def unknown_language(settings: Settings, languages: Sequence[str]) -> Iterator[Fault]:
    if settings.language and settings.language not in languages:
        yield Fault("language_unknown", name=settings.language, allowed=", ".join(languages))


def unknown_words(settings: Settings, pack: Pack) -> Iterator[Fault]:
    """Own words for no command, or that another command already has."""
    return islice(_word_errors(settings, pack), MOST_COMPLAINTS if settings.words else 0)


def _word_errors(settings: Settings, pack: Pack) -> Iterator[Fault]:
    sound = pack.manners.sound
    taught = {f"{c.intent}.{c.slot}".rstrip("."): texts for c, texts in pack.phrases.items()}
    meanings = defaultdict(list)
    for name, phrases in taught.items():
        for phrase in phrases:
            meanings[sound(phrase)].append(name)
    for name, phrases in settings.words.items():
        if name not in taught:
            nearest = get_close_matches(name, taught, n=1, cutoff=0)[0]
            yield Fault("words_unknown", name=name, nearest=nearest)
            continue
        for phrase in filter(sound, phrases):
            if name not in (names := meanings.setdefault(sound(phrase), [name])):
                yield Fault("words_clash", name=name, phrase=phrase, meaning=names[0])
