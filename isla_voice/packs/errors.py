"""The mistakes that would break a voyage. A pack that has one is refused."""

from collections import Counter
from collections.abc import Iterable, Iterator

from isla_voice.intents import Intent
from isla_voice.language.pack import CLASSES, NEVER
from isla_voice.language.template import BadTemplate, Parser
from isla_voice.language.wording import PLACEHOLDER
from isla_voice.messages import Command
from isla_voice.packs import formats
from isla_voice.packs.assembly import EXPANDED, templates
from isla_voice.packs.derived_components import FEWEST_ELEMENTS, spare_distractions
from isla_voice.packs.formats import CardForm, ComponentsForm, LevelForm
from isla_voice.packs.overlay import Overlay
from isla_voice.packs.problems import Cause, Place, Problem, Unknown, quoted, unknown
from isla_voice.packs.source import built_in


def errors(overlay: Overlay) -> Iterator[Problem]:
    yield from (problem for problem in overlay.problems if not problem.harmless)
    if overlay.derives_components and (cause := _why_no_components(overlay)):
        yield overlay.own.place(overlay.language, "things").problem(cause)
    elif overlay.components:
        components = overlay.components.value
        yield from _components(components, overlay.elements, overlay.components.place)
        yield from _cards(overlay, components)
        yield from _nameless(overlay, components)
    if not overlay.stories:
        place = overlay.own.place(overlay.language, "stories")
        yield place.problem("The game has no story. Write one, or stop replacing the stories.")
    yield from _commands(overlay)
    yield from _templates(overlay)


def _why_no_components(overlay: Overlay) -> str:
    elements = sum(not entry.value.is_distraction for entry in overlay.things.values())
    if FEWEST_ELEMENTS <= elements <= formats.MOST_TOKENS:
        return ""
    return (
        f"A theme needs {FEWEST_ELEMENTS} to {formats.MOST_TOKENS} things that are no "
        f"distraction, and this has {elements}. Fifteen make the full game."
    )


def _components(components: ComponentsForm, elements: list[str], place: Place) -> Iterator[Problem]:
    for key, near in components.distractions.items():
        at = place / "distractions" / key
        if key in elements:
            yield at.problem("This is also an element. Remove it from one of the two lists.")
        yield from unknown("element", filter(None, [near]), elements, at)
    for level, rules in components.levels.items():
        yield from _level(rules, components, place / "levels" / level)


def _level(rules: LevelForm, components: ComponentsForm, place: Place) -> Iterator[Problem]:
    yield from _repeats(rules.elements, place / "elements")
    if rules.keep > rules.listed:
        yield (place / "keep").problem(
            f"No card can be won: {rules.keep} must be kept, but only {rules.listed} are listed. "
            "Keep fewer, or list more."
        )
    if rules.listed > len(set(rules.elements)):
        yield (place / "listed").problem(
            f"A card cannot list {rules.listed} of {len(set(rules.elements))} elements. "
            "List fewer, or add elements."
        )
    spare = spare_distractions(components.distractions, rules.elements, rules.listed)
    if spare < rules.distractions:
        yield (place / "distractions").problem(
            f"Some islands would have only {spare} distractions to choose from. "
            "Ask for fewer, or add to the distractions table."
        )


def _cards(overlay: Overlay, components: ComponentsForm) -> Iterator[Problem]:
    levels: dict[str, str] = {}
    for (level, key), entry in overlay.cards.items():
        if levels.setdefault(key, level) != level:
            yield entry.place.problem(f"A card at {levels[key]} has the same id. Rename one.")
        found = list(_card(entry.value, components.levels[level], components, entry.place))
        if found and entry.place.file != overlay.own.place("cards").file:
            yield overlay.own.place("box").problem(
                f"The built-in {level} cards do not fit this box.toml. "
                'Add replaces = ["theme"] to pack.toml, or undo the change.'
            )
        else:
            yield from found


def _card(
    card: CardForm, rules: LevelForm, components: ComponentsForm, place: Place
) -> Iterator[Problem]:
    yield from _repeats(card.elements + card.distractions, place)
    yield from unknown("element of this level", card.elements, rules.elements, place / "elements")
    yield from unknown(
        "distraction", card.distractions, components.distractions, place / "distractions"
    )
    findable = len(set(card.elements) & set(rules.elements))
    if findable < rules.keep:
        yield place.problem(
            f"This card cannot be won: the crew must keep {rules.keep} elements, and only "
            f"{findable} of these are in the spyglass. List {rules.listed} of this level's."
        )
    elif len(card.elements) != rules.listed:
        yield (place / "elements").problem(f"Cards at this level list {rules.listed}. Do the same.")
    if len(card.distractions) != rules.distractions:
        cause = f"Cards at this level have {rules.distractions}. Do the same."
        yield (place / "distractions").problem(cause)
    for key in card.distractions:
        if (near := components.distractions.get(key)) in card.elements:
            cause = f"{quoted(key)} is a near miss for {near}, which is on this card. Pick another."
            yield (place / "distractions").problem(cause)


def _nameless(overlay: Overlay, components: ComponentsForm) -> Iterator[Problem]:
    things = overlay.own.place(overlay.language, "things")
    for key in (*overlay.elements, *components.distractions):
        if key not in overlay.things:
            yield (things / key).problem("This is in box.toml, but it has no words. Add them.")
    islands = overlay.own.place(overlay.language, "islands")
    for _, key in overlay.cards:
        if key not in overlay.islands:
            yield (islands / key).problem("This card's island has no name. Add one.")


def _commands(overlay: Overlay) -> Iterator[Problem]:
    english = built_in().words(formats.ENGLISH).commands
    for command, entry in overlay.commands.items():
        if command not in english and not (command.intent == Intent.LANGUAGE and command.slot):
            yield entry.place.problem(_wrong_choice(command, english))
        wanted = EXPANDED.get(command.intent, "")
        cure = f"Write {wanted} once, and no other." if wanted else "Remove them."
        for phrase in entry.value:
            if "".join(found[0] for found in PLACEHOLDER.finditer(phrase)) != wanted:
                yield entry.place.problem(f"{quoted(phrase)} has the wrong placeholders. {cure}")


def _templates(overlay: Overlay) -> Iterator[Problem]:
    """A mistake in a class spoils whatever uses it, so each is named only where it is first met."""
    own = overlay.own.words(overlay.language).templates
    tables = templates(overlay) if own else {}
    parser = Parser(tables.get(CLASSES, {}), str)
    file = overlay.own.place(overlay.language, "wordings")
    lists = [(key, tuple(entry.value), entry.place) for key, _, entry in own]
    lists += [(key, texts, file) for key, table in tables.items() for texts in table.values()]
    mistakes: dict[str, Place] = {}
    for key, texts, place in sorted(lists, key=lambda each: (each[2] == file, each[0] != CLASSES)):
        try:
            parser.any_of(() if key == NEVER else texts)
        except BadTemplate as mistake:
            mistakes.setdefault(str(mistake), place)
    return (place.problem(cause) for cause, place in mistakes.items())


def _wrong_choice(command: Command, known: Iterable[Command]) -> Cause:
    slots = [other.slot for other in known if other.intent == command.intent and other.slot]
    if not slots:
        return "This command has no choices. Give it one list of phrases."
    if not command.slot:
        return f"This command has choices. Give phrases for each of: {', '.join(slots)}."
    return Unknown("choice", command.slot, slots)


def _repeats(keys: list[str], place: Place) -> Iterator[Problem]:
    for key, count in Counter(keys).items():
        if count > 1:
            yield place.problem(f"{quoted(key)} is listed more than once. List it once.")
