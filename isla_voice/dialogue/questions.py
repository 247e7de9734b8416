"""The question that ends each answer."""

from isla_voice.dialogue import by_ear, preferences, rewards, secret, shares, spyglass, treasure_map
from isla_voice.dialogue.crew import misnamed, new_name
from isla_voice.dialogue.state import RUNS
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import CALLS, KEEP_OR_DISCARD, Intent
from isla_voice.language.interpreter import names_in
from isla_voice.language.wording import phrase
from isla_voice.messages import Command
from isla_voice.rules.game import Result

WINS_BEFORE_MOVING_UP, WINS_BEFORE_ASKING_AGAIN = 2, 5


def old_map(turn: Turn) -> None:
    treasure_map.say_cost(turn)
    turn.say("ask_old_map")


def same_crew(turn: Turn) -> None:
    muster = turn.state.muster
    expected = turn.state.logbook.latest(muster.guesses[0] if muster.guesses else muster.crew)
    with turn.talking_to(expected):
        turn.say("ask_same_crew", **turn.naming(expected))


def as_before(turn: Turn) -> None:
    line = "ask_as_last_time" if turn.state.roster.knows(turn.state.crew) else "ask_as_chosen"
    turn.say(line, level=preferences.level_name(turn), **turn.naming(turn.state.crew))


def also_aboard(turn: Turn) -> None:
    *others, newcomer = turn.state.crew
    turn.say("ask_also_aboard", player=newcomer.name, **turn.naming(tuple(others)))


def crew(turn: Turn) -> None:
    if turn.state.muster.naming:
        turn.say("ask_more_names")
        return
    turn.say("names_welcome")
    turn.say("ask_crew_in_car" if turn.state.settings.traits.has_driver else "ask_crew")


def ready(turn: Turn) -> None:
    card, last = turn.game.card, turn.before.voyage
    spyglass.warn(turn)
    if last is None or last.id != turn.voyage.id:
        rewards.look_ahead(turn)
    turn.teach("goal", count=turn.game.goal)
    if card.distractions:
        turn.teach("distractions")
    if last is None or last.over:
        spyglass.offer(turn)
    turn.say("ask_ready", count=card.length)


def call(glimpse: str, turn: Turn) -> None:
    if turn.state.is_secret:
        secret.ask_for_a_look(turn, _is_new(turn))
        return
    if not turn.state.is_solo:
        turn.say("pass_spyglass", player=turn.state.holder)
    if turn.state.view == "ear" and _is_new(turn):
        by_ear.sound_glimpse(turn, glimpse)
    elif not turn.has_moved:  # A fresh glimpse would sound like a new token.
        turn.change(view="open")
        turn.say(f"still_{glimpse}")
    else:
        turn.sound(f"glimpse_{glimpse}")
        turn.say(f"glimpse_{glimpse}")
        turn.teach(glimpse)


def decide(turn: Turn) -> None:
    match turn.state.view, _is_new(turn):
        case "secret", True:
            secret.ask_for_a_description(turn)
        case "secret", False:
            turn.say("secret_ask_decide")
        case "ear", True:
            by_ear.sound_thing(turn)
        case "ear", False:
            spyglass.name_thing(turn)
            _ask_decide(turn)
        case _ if not turn.has_moved:  # Nothing has named it in this answer yet.
            token = str(turn.game.token)
            line = "word_in_sight" if turn.pack.drills else "still_in_sight"
            turn.say(line, shows=token, thing=turn.pack.things[token].name)
            turn.say("ask_decide_plainly")
        case _:
            _ask_decide(turn)


def _ask_decide(turn: Turn) -> None:
    if not turn.teach("decide", count=turn.game.players) and not turn.asked:
        turn.say("ask_decide", count=turn.game.players)


def _is_new(turn: Turn) -> bool:
    return turn.has_moved or turn.state.view != turn.before.view


def fire(turn: Turn) -> None:
    turn.say("ask_fire", count=turn.game.players, player=turn.state.holder)
    turn.teach("fire")


def land(turn: Turn) -> None:
    kept = turn.game.kept
    turn.say("review", things=turn.names(kept))
    turn.teach("land", thing=turn.pack.things[kept[-1]].the)
    turn.say("ask_land")


def again(turn: Turn) -> None:
    voyage, harder = turn.voyage, turn.voyage.level.step(1)
    standings = map(turn.state.logbook.standing, voyage.crew)
    wins = min(standing.level_streaks.get(voyage.level, 0) for standing in standings)
    just_won = turn.has_moved and voyage.game.result is Result.WON
    due = wins % WINS_BEFORE_ASKING_AGAIN == WINS_BEFORE_MOVING_UP
    due = shares.have_outgrown(turn) if voyage.shares else due
    if just_won and due and voyage.variant not in RUNS:
        step_up = Command(Intent.LEVEL, harder) if harder else Command(Intent.VARIANT, "endless")
        line = "suggest_level" if harder else "suggest_endless"
        turn.say("shares_outgrown" if voyage.shares else line, phrase=phrase(turn.pack, step_up))
    turn.say("ask_again")


def confirm(turn: Turn) -> None:
    intent = _in_question(turn).intent
    if intent != Intent.QUIT:
        treasure_map.say_cost(turn)
    turn.say(f"confirm_{intent}")


def clarify(turn: Turn) -> None:
    command = _in_question(turn)
    if turn.state.is_secret and command.intent in (*CALLS, *KEEP_OR_DISCARD):
        turn.say("secret_offer_call" if command.intent in CALLS else f"secret_{command.intent}")
        return
    match command.intent:
        case Intent.RENAME if other := misnamed(turn, command):
            line = "ask_were_pirates" if turn.state.roster.has_sailed(other) else "clarify_rename"
            turn.say(line, count=1, crew=new_name(command), others=other.name)
        case Intent.NAMES | Intent.RENAME:
            names = names_in(command.slot)
            turn.say("clarify_names", count=len(names), crew=turn.joined(names))
        case Intent.KEEP | Intent.DISCARD:
            turn.say(f"clarify_{command.intent}", thing=turn.pack.things[str(turn.game.token)].the)
        case Intent.THROW_BACK:
            turn.say("clarify_discard", thing=turn.pack.things[command.slot].the)
        case Intent.SPYGLASS if command.slot == "ear":
            turn.say("clarify_by_ear")
        case Intent.SWAP if command.slot[0] == ",":
            here = turn.state.listeners
            line = "clarify_swap" if len(here) == 1 else "clarify_join"
            turn.say(line, player=command.slot[1:], others=here and here[0].name)
        case intent if f"clarify_{intent}" in turn.pack.lines:
            others, _, player = command.slot.rpartition(",")
            turn.say(f"clarify_{intent}", player=player, others=others)
        case _:
            turn.say("ask_clarify", phrase=phrase(turn.pack, command))


def _in_question(turn: Turn) -> Command:
    command = turn.state.aside.command if turn.state.aside else None
    assert command is not None
    return command
