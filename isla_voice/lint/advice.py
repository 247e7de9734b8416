"""The mistakes that leave a pack playable, but spoil it."""

from collections.abc import Iterator

from isla_voice.faults import Fault
from isla_voice.language.wording import PLACEHOLDER
from isla_voice.packs import formats
from isla_voice.packs.assembly import CAPTION, built_in_sounds
from isla_voice.packs.formats import placeholders
from isla_voice.packs.overlay import Overlay, given_to
from isla_voice.packs.problems import Place, Problem, quoted, unknown
from isla_voice.packs.sets import set_source, sets_for
from isla_voice.packs.source import built_in


def advice(overlay: Overlay) -> Iterator[Problem]:
    yield from _untranslated(overlay)
    # While a file cannot be read, whatever refers to it only seems to be unused.
    if not any(isinstance(problem.cause, Fault) for problem in overlay.problems):
        yield from _unused(overlay)
    yield from _placeholders(overlay)
    yield from _giveaways(overlay)


def _untranslated(overlay: Overlay) -> Iterator[Problem]:
    """Whatever the overlay had to take from another language's folder."""
    language, own = overlay.language, overlay.own
    for kind, place, original in (
        *(("line", it.place, it.value.wordings[0]) for it in overlay.lines.values()),
        *(("command", it.place, it.value[0]) for it in overlay.commands.values()),
        *(("thing", it.place, it.value.name) for it in overlay.things.values()),
        *(("island", it.place, it.value) for it in overlay.islands.values()),
    ):
        written_in, *file = (own if own.holds(place) else built_in()).folder.key(place.file)
        if written_in != language:
            missing = Place(own.place(language, *file).file, place.keys)
            yield missing.problem(
                f"This {kind} is missing. Add a translation of {quoted(original)}."
            )
    for name, sources in (("language", overlay.sources), ("stories", overlay.story_sources)):
        if not any(source.has(language, name) for source in sources):
            yield own.place(language, name).problem("This file is missing. Add it.")


def _placeholders(overlay: Overlay) -> Iterator[Problem]:
    """What every English wording tells the crew, every other must tell them too, and no more."""
    english = built_in().words(formats.ENGLISH).lines
    for key, line in overlay.own.words(overlay.language).lines.items():
        if key not in english and key.removeprefix(CAPTION) not in overlay.things:
            continue
        given, original = given_to(key), english.get(key, line).value
        yield from unknown(
            "placeholder", sorted(placeholders(*line.value.texts())), given, line.place
        )
        many, one = _in_all(original.wordings), _in_all(original.one or original.wordings)
        checks = [(wording, many) for wording in line.value.wordings]
        checks += [(wording, one - {"count"}) for wording in line.value.one]
        for wording, names in checks:
            for name in sorted(names - placeholders(wording)):
                yield line.place.problem(f"{quoted(wording)} leaves out {{{name}}}. Put it back.")


def _in_all(wordings: list[str]) -> set[str]:
    return set.intersection(*(placeholders(wording) for wording in wordings))


def _unused(overlay: Overlay) -> Iterator[Problem]:
    """What the game would never use is most often a misspelt id."""
    own, words = overlay.own, overlay.own.words(overlay.language)
    lines = {*built_in().words(formats.ENGLISH).lines, *(CAPTION + key for key in overlay.things)}
    cards = {key for _, key in overlay.cards}
    for key, line in words.lines.items():
        yield from unknown("line", [key], lines, line.place)
    for key, island in words.islands.items():
        yield from unknown("card", [key], cards, island.place)
    for (story, part), path in words.recordings.items():
        yield from unknown("story", [story], overlay.stories, Place(path))
        yield from unknown("recorded part", [part], formats.RECORDED_PARTS, Place(path))
    for key, letter in words.keys.items():
        if len(key) != 1:
            yield letter.place.problem("A key is one letter. Shorten it.")
    if own.has(overlay.language, "stories") and not (words.stories or words.problems):
        cause = "This file holds no story. Write one, and save the file."
        yield own.place(overlay.language, "stories").problem(cause)
    if overlay.components:
        yield from _unused_things(overlay, overlay.components.value)


def _unused_things(overlay: Overlay, components: formats.ComponentsForm) -> Iterator[Problem]:
    own, elements = overlay.own, overlay.elements
    things = {*elements, *components.distractions}
    unused = (
        "box.toml does not list this. List it, or remove it."
        if own.has("box")
        else 'No voyage will use this. To make a theme, add replaces = ["theme"] to pack.toml.'
    )
    for key, thing in own.words(overlay.language).things.items():
        if key not in things:
            yield thing.place.problem(unused)
        elif near := thing.value.near_miss_for:
            yield from unknown("element", [near], elements, thing.place / "near_miss_for")
    for key, path in own.sounds.items():
        yield from unknown("sound", [key], {*things, *built_in_sounds()}, Place(path))
    things.update(*(set_source(islands).pictures for islands in sets_for(own)[1:]))
    for key, path in own.pictures.items():
        yield from unknown("thing", [key], things, Place(path))


def _giveaways(overlay: Overlay) -> Iterator[Problem]:
    """The crew would remember an element that is named anywhere else as part of the list."""
    named_in = overlay.giveaways(key for key in overlay.elements if key in overlay.things).named_in
    for place, text in _narration(overlay):
        for name in named_in(text):
            cause = f"the element {quoted(name)}, which the crew may then remember from the list."
            if overlay.own.holds(place):
                yield place.problem(f"This names {cause} Reword it.")
            elif not overlay.own.manifest.drills:  # A word to learn cannot be changed.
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
