"""Players who leave or join. Once the list has been read, the voyage goes on with the change."""

from isla_voice.dialogue import crew, setup
from isla_voice.dialogue.state import State
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import Intent
from isla_voice.messages import Command
from isla_voice.records.players import Crew, Player, find, united
from isla_voice.rules.components import MOST_PLAYERS


def aboard(state: State) -> Crew:
    """Or whoever the Captain is asking about."""
    if state.voyage and state.is_under_way:
        return state.logbook.latest(state.voyage.aboard)
    return state.crew or state.logbook.latest(next(iter(state.muster.guesses), ()))


def leave(turn: Turn, command: Command) -> None:
    here = aboard(turn.state)
    if not (player := _one_of(turn, command.slot, here)):
        return
    if not here[1:]:
        turn.say("last_player_stays")
        return
    turn.say("player_left", player=player.name)
    turn.teach("join", player=player.name)
    _sail_with(turn, tuple(it for it in here if it != player))


def join(turn: Turn, command: Command) -> None:
    """A swap may not say whose place is taken. That is clear if one is aboard, or one has left."""
    state, here = turn.state, aboard(turn.state)
    old, _, name = command.slot.rpartition(",")
    if not here:
        setup.choose_names(turn, Command(Intent.NAMES, name))
        return
    is_unnamed = command.intent == Intent.SWAP and not old
    leaver = _one_of(turn, old, here) if old else here[0] if is_unnamed and not here[1:] else None
    if old and not leaver:
        return
    sailors = state.logbook.latest(state.voyage.crew) if state.voyage else ()
    player = find(name, (*here, *sailors, *state.roster.aboard)) or crew.called(turn, name, ())
    others = tuple(it for it in here if it not in (leaver, player))
    if player in here and leaver in (None, player):
        turn.say("already_aboard", player=player.name)
    elif len(united((*(sailors if state.is_under_way else others), player))) > MOST_PLAYERS:
        turn.say("boat_is_full")
    else:
        if leaver:
            turn.say("player_left", player=leaver.name)
        turn.say("player_back" if player in sailors else "player_joined", player=player.name)
        if is_unnamed and not leaver and len(here) >= len(sailors):
            turn.say("how_to_leave", player=here[0].name)
        crew_order = dict.fromkeys((*sailors, *others, player))  # Whoever is back has their place.
        _sail_with(turn, tuple(it for it in crew_order if it in (*others, player)))


def buttons(state: State) -> list[Command]:
    here = aboard(state)
    intents = (Intent.LEAVE, *((Intent.FEWER, Intent.MORE) if state.settings.shares else ()))
    return [Command(intent, it.name) for intent in intents for it in here if here[1:]]


def comebacks(state: State) -> list[Command]:
    usual = state.logbook.latest(state.voyage.crew) if state.voyage else ()
    return [Command(Intent.JOIN, it.name) for it in usual if not it.is_among(aboard(state))]


def _one_of(turn: Turn, name: str, here: Crew) -> Player | None:
    if not (player := find(name, here)):
        turn.say("not_in_crew", player=name)
        if here[1:]:
            turn.say("crew_named", **turn.naming(here))
    return player


def _sail_with(turn: Turn, players: Crew) -> None:
    """For this sitting only: whoever fell asleep today is expected again tomorrow."""
    if is_under_way := turn.state.is_under_way:
        turn.change(voyage=turn.voyage.sailed_by(players))
        players, turn.whisper = turn.state.logbook.latest(turn.voyage.aboard), "secret"
    crew.board(turn, players, remember=False)
    turn.change(introduced=players)
    if not is_under_way:
        setup.proceed(turn)
