"""Which islands a voyage sails: a built-in set, or a pack that the family has installed."""

from isla_voice.dialogue.turn import Turn
from isla_voice.messages import ALL_SETS, ANY_THEME, FIRST_SET, Sound, Theme
from isla_voice.rules.cards import seed_of_day
from isla_voice.rules.chance import chance, pick

OWN_ISLANDS = ("daily", "endless")  # These ways to play leave no choice of islands.


def upcoming(turn: Turn) -> Theme:
    """What the crew has chosen, or else the set after the last one."""
    state, now = turn.state, turn.state.theme_in_play
    variant = state.settings.variant
    if variant in OWN_ISLANDS and (first := _built_in(turn)):
        sets = turn.library.pack_for(state.language, first).sets
        todays = pick(sets, chance(seed_of_day(state.today, state.level), "set"))
        return Theme(first.pack, todays if variant == "daily" else ALL_SETS)
    wanted = turn.library.theme(state.language, state.settings.theme) or Theme(now.pack, ANY_THEME)
    if wanted.islands != ANY_THEME:
        # A family's stories go with them from one set to another.
        return Theme(now.pack, wanted.islands) if wanted.islands in turn.pack.sets else wanted
    same = wanted.pack == now.pack
    sets = (turn.pack if same else turn.library.pack(state.language, wanted.pack, FIRST_SET)).sets
    book = state.logbook
    last = book.last_set or (FIRST_SET if book.stories_heard else "")  # There was only that one.
    if last not in sets or _is_scripted(turn):
        return Theme(wanted.pack)
    return Theme(wanted.pack, sets[(sets.index(last) + 1) % len(sets)])


def head_for_next(turn: Turn) -> None:
    """Leaves the last voyage behind, so that the next is dealt from its own theme."""
    theme = upcoming(turn)
    turn.change(voyage=None, theme=theme, theme_said=False)
    if turn.state.settings.variant in OWN_ISLANDS:
        return
    if turn.pack.sets:
        turn.write(lambda book: book.but(last_set=theme.islands))
    if len(turn.pack.sets) > 1 and not (_is_scripted(turn) or turn.before.theme_said):
        turn.say("theme_ahead", island=turn.pack.themes[theme.islands])
        if turn.state.logbook.standing().voyages:
            turn.teach("themes")


def choose(turn: Turn, choice: str) -> bool:
    """For this sitting only, so that one whim does not end the variety for good."""
    if not turn.library.theme(turn.state.language, choice):
        turn.say("theme_unavailable")
        return False
    turn.choose(theme=choice)
    if turn.state.settings.variant in OWN_ISLANDS:
        turn.remember(variant="classic")
    turn.change(flagged=turn.state.flagged | {"theme"}, theme_said=False)
    return True


def confirm(turn: Turn) -> None:
    if name := turn.pack.themes.get(turn.state.settings.theme):
        turn.say("theme_chosen", island=name)
        turn.change(theme_said=True)
    else:
        turn.say("theme_any")


def read_names(turn: Turn) -> None:
    language, themes = turn.state.language, turn.pack.themes
    if names := [name for key, name in themes.items() if turn.library.theme(language, key)]:
        turn.ask("theme_names", titles=turn.joined(names, "list_or"))
    else:
        turn.say("theme_unavailable")


def play_sounds(turn: Turn) -> None:
    """Every thing that the next spyglass holds, in an order that tells nothing."""
    state = turn.state
    theme = turn.voyage.theme if state.is_unfinished else upcoming(turn)
    pack = turn.library.pack_for(state.language, theme)
    level = pack.components.levels[state.level]
    things = sorted(turn.game.elements if state.is_unfinished else level.elements)
    turn.say("sounds_open", count=len(things))
    for thing in things:
        turn.say("list_bare_name", thing=pack.things[thing].name)
        if thing in turn.pack.sounds:
            turn.cues.append(Sound(thing, pack.lines[f"sound_{thing}"].wordings[0]))
        turn.gap(0.3)


def _built_in(turn: Turn) -> Theme | None:
    """With a family's stories, but never its own things, which would make another game."""
    language = turn.state.language
    plain = Theme() if language in turn.library.languages(None) else None
    return turn.library.theme(language, FIRST_SET) or plain


def _is_scripted(turn: Turn) -> bool:
    return turn.state.seeded and "theme" not in turn.state.flagged
