"""The mistakes that leave a pack playable, but spoil it."""

from collections.abc import Iterator

from isla_voice.language.wording import PLACEHOLDER
from isla_voice.packs import formats
from isla_voice.packs.assembly import CAPTION, built_in_sounds
from isla_voice.packs.errors import elements_of
from isla_voice.packs.formats import placeholders
from isla_voice.packs.overlay import Overlay, given_to
from isla_voice.packs.problems import Place, Problem, Unknown, quoted
from isla_voice.packs.sets import set_source, sets_for
from isla_voice.packs.source import built_in


def advice(overlay: Overlay) -> Iterator[Problem]:
    yield from _untranslated(overlay)
    yield from _untranslated_theme(overlay)
    yield from _lost_placeholders(overlay)
    yield from _empty_stories(overlay)
    # What the game would never use is most often a misspelt id.
    yield from _unused_words(overlay)
    yield from _unused_things(overlay)
    yield from _unused_recordings(overlay)
    yield from _giveaways(overlay)


def _untranslated(overlay: Overlay) -> Iterator[Problem]:
    language, own = overlay.language, overlay.own
    english = built_in().words(formats.ENGLISH)
    spoken = overlay.spoken
    for key, line in english.lines.items():
        if not any(key in words.lines for words in spoken):
            place = own.place(language, "lines", line.place.file.stem) / key
            yield _translate(place, "line", line.value.wordings[0])
    for command, entry in english.commands.items():
        if not any(command in words.commands for words in spoken):
            place = Place(own.place(language, "commands").file, entry.place.keys)
            yield _translate(place, "command", entry.value[0])
    for name, sources in (("language", overlay.sources), ("stories", overlay.story_sources)):
        if not any(source.has(language, name) for source in sources):
            yield own.place(language, name).problem("This file is missing. Add it.")


def _untranslated_theme(overlay: Overlay) -> Iterator[Problem]:
    language, own = overlay.language, overlay.own
    theme = overlay.words(overlay.theme_sources, language)
    for key, described in overlay.things.items():
        if not any(key in words.things for words in theme):
            yield _translate(own.place(language, "things") / key, "thing", described.value.name)
    for key, island in overlay.islands.items():
        if not any(key in words.islands for words in theme):
            yield _translate(own.place(language, "islands") / key, "island", island.value)


def _translate(place: Place, kind: str, original: str) -> Problem:
    return place.problem(f"This {kind} is missing. Add a translation of {quoted(original)}.")


def _lost_placeholders(overlay: Overlay) -> Iterator[Problem]:
    """What every English wording tells the crew, every other wording must tell them too."""
    english = built_in().words(formats.ENGLISH).lines
    for key, entry in overlay.own.words(overlay.language).lines.items():
        if key not in english:
            continue
        original = english[key].value
        many, one = _in_all(original.wordings), _in_all(original.one or original.wordings)
        checks = [(wording, many) for wording in entry.value.wordings]
        checks += [(wording, one - {"count"}) for wording in entry.value.one]
        for wording, names in checks:
            for name in sorted(names - placeholders(wording)):
                yield entry.place.problem(f"{quoted(wording)} leaves out {{{name}}}. Put it back.")


def _in_all(wordings: list[str]) -> set[str]:
    return set.intersection(*(placeholders(wording) for wording in wordings))


def _is_faulty(overlay: Overlay, *key: str) -> bool:
    """Whether some of one of the pack's own files could not be read."""
    return overlay.own.place(*key).file in {problem.place.file for problem in overlay.problems}


def _unused_words(overlay: Overlay) -> Iterator[Problem]:
    words = overlay.own.words(overlay.language)
    lines = {*built_in().words(formats.ENGLISH).lines, *(CAPTION + key for key in overlay.things)}
    cards = {key for _, key in overlay.cards}
    things_unread = _is_faulty(overlay, overlay.language, "things")
    cards_unread = _is_faulty(overlay, "cards")
    for key, line in words.lines.items():
        if key not in lines and not (key.startswith(CAPTION) and things_unread):
            yield line.place.problem(Unknown("line", key, lines))
        elif key in lines:
            given = given_to(key)
            for name in sorted(placeholders(*line.value.texts()) - given):
                yield line.place.problem(Unknown("placeholder", name, given))
    for key, island in words.islands.items():
        if key not in cards and not cards_unread:
            yield island.place.problem(Unknown("card", key, cards))
    for key, letter in words.keys.items():
        if len(key) != 1:
            yield letter.place.problem("A key is one letter. Shorten it.")


def _empty_stories(overlay: Overlay) -> Iterator[Problem]:
    own, key = overlay.own, (overlay.language, "stories")
    if own.has(*key) and not own.words(overlay.language).stories and not _is_faulty(overlay, *key):
        yield own.place(*key).problem("This file holds no story. Write one, and save the file.")


def _unused_things(overlay: Overlay) -> Iterator[Problem]:
    if overlay.components is None:
        return
    elements = elements_of(overlay.components.value)
    things = {*elements, *overlay.components.value.distractions}
    unused = (
        "box.toml does not list this. List it, or remove it."
        if overlay.own.has("box")
        else 'No voyage will use this. To make a theme, add replaces = ["theme"] to pack.toml.'
    )
    for key, described in overlay.own.words(overlay.language).things.items():
        if key not in things:
            yield described.place.problem(unused)
        elif (near := described.value.near_miss_for) and near not in elements:
            yield (described.place / "near_miss_for").problem(Unknown("element", near, elements))
    sounds = {*things, *built_in_sounds()}
    for key, path in overlay.own.sounds.items():
        if key not in sounds:
            yield Place(path).problem(Unknown("sound", key, sounds))
    for islands in sets_for(overlay.own)[1:]:
        things |= set_source(islands).pictures.keys()
    for key, path in overlay.own.pictures.items():
        if key not in things:
            yield Place(path).problem(Unknown("thing", key, things))


def _unused_recordings(overlay: Overlay) -> Iterator[Problem]:
    stories_unread = _is_faulty(overlay, overlay.language, "stories")
    for (story, part), path in overlay.own.words(overlay.language).recordings.items():
        if story not in overlay.stories and not stories_unread:
            yield Place(path).problem(Unknown("story", story, overlay.stories))
        if part not in formats.RECORDED_PARTS:
            yield Place(path).problem(Unknown("recorded part", part, formats.RECORDED_PARTS))


def _giveaways(overlay: Overlay) -> Iterator[Problem]:
    """The crew would remember an element that is named anywhere else as part of the list."""
    elements = elements_of(overlay.components.value) if overlay.components else []
    named_in = overlay.giveaways(key for key in elements if key in overlay.things).named_in
    for place, text in _narration(overlay):
        for name in named_in(text):
            cause = f"the element {quoted(name)}, which the crew may then remember from the list."
            if overlay.own.holds(place):
                yield place.problem(f"This names {cause} Reword it.")
            else:
                things = overlay.own.place(overlay.language, "things")
                yield things.problem(f"The Captain's own words name {cause} Rename the element.")


def _narration(overlay: Overlay) -> Iterator[tuple[Place, str]]:
    for story in overlay.stories.values():
        for part, text in story.value.texts():
            yield story.place / part, text
    for island in overlay.islands.values():
        yield island.place, island.value
    for key, line in overlay.lines.items():
        if key.removeprefix(CAPTION) not in overlay.things:
            yield line.place, PLACEHOLDER.sub("", " ".join(line.value.texts()))
    if about := overlay.first(lambda words: words.about):
        yield about.place / "pirates", " ".join(about.value.pirates)
