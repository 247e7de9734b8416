"""A crew that says anything at any time, and the promises that must hold whatever it says."""

from dataclasses import replace
from random import Random

from isla_voice.dialogue.state import Moment, Venue
from isla_voice.intents import Intent
from isla_voice.language.wording import phrase
from isla_voice.messages import Command, NearMiss, Say, Signal, Sound
from isla_voice.records.voyage import Voyage
from isla_voice.rules.components import Level
from isla_voice.rules.game import Phase
from tests.support.sitting import Sitting

RUDE = (
    *("", "   ", "you stupid boat", "shut up", "{thing}", "%s %n", "[[a]]", "\x1b[2J", "\0"),
    *("tell me the list again", "should we keep it?", "no, don't throw it back", "🦜" * 50),
    *("keep it throw it back", "9", "k k", "x" * 5000),
)
BEFORE_SAILING = (Moment.READY, Moment.LISTENING, Moment.SAIL)
# These may earn an answer or a question, but never move a crew's boat.
ASKING = (
    *("what's a geyser?", "what is a raft", "what have we got so far", "what was on the list"),
    *("was the raft on the map?", "yeah that was on it", "my name is Mia", "the first word?"),
    *("c'est quoi un volcan ?", "on a gardé quoi", "il y était", "je m'appelle Mia"),
    *("it's big and it goes boom", "is it a frog?", "c'est tout mouillé", "es grande y hace ruido"),
    *("¿qué es una cascada?", "qué llevamos", "sí estaba", "me llamo Mia"),
)


def rowdy_voyage(seed, venue, inputs=120):
    """Misbehave for a while, then play properly. Every step is checked on the way."""
    luck = Random(seed)
    rowdiness = luck.choice([0.3, 0.6, 0.95])
    settings = {
        "language": ("en", "fr", "es")[seed % 3],
        "level": list(Level)[seed // 3 % 3],
        "crew": luck.choice([None, 1, 2, 8]),
        "variant": luck.choice(
            ["classic", "classic", "sea_wolves", "challenge", "daily", "endless"]
        ),
        "profile": luck.choice(["home", "car"]),
        **{name: luck.random() < 0.3 for name in ("switch", "clap", "screen_reader", "shares")},
    }
    sitting = Sitting(luck.getrandbits(32), venue, {"seeded": luck.random() < 0.5}, **settings)
    watch = Watch(sitting)
    for _ in range(inputs):
        watch.give(anything(luck, sitting) if luck.random() < rowdiness else sitting.right_move())
        if sitting.moment is Moment.AGAIN:
            return sitting
    for _ in range(300):
        watch.give(sitting.right_move())
        if sitting.moment is Moment.AGAIN:
            return sitting
    raise AssertionError("No way forward:\n" + "\n".join(sitting.transcript[-30:]))


def anything(luck, sitting):
    phrases = sitting.pack.phrases
    intent = luck.choice(sorted({command.intent for command in phrases}))
    command = luck.choice([command for command in phrases if command.intent == intent])
    choices = [luck.choice(RUDE), luck.choice(phrases[command]), luck.choice(phrases[command])]
    choices += [luck.choice(sorted(sitting.pack.keys)), luck.choice(ASKING)]
    choices.append(about_a_player(luck, sitting))
    if sitting.state.venue in (Venue.ALOUD, Venue.BOX):
        choices += [NearMiss(command), luck.choice(list(Signal)), luck.choice(list(Signal))]
        choices.append(NearMiss(Command(luck.choice(["keep", "ready", "fire", "yes"]))))
    return luck.choice(choices)


def about_a_player(luck, sitting):
    name = luck.choice(["Nico", *(player.name for player in sitting.state.roster.players)])
    intent = luck.choice([Intent.LEAVE, Intent.LEAVE, Intent.JOIN, Intent.SWAP, Intent.FEWER])
    return phrase(sitting.pack, Command(intent, name))


# The commands that may move a game on from each phase. A decision can be contested for a moment.
_SECOND_THOUGHTS = {"undo", "keep", "discard", "yes", "no"}
MOVED_BY = {
    Phase.STUDY: {"ready", "yes", Signal.LIST_READ},
    Phase.CALL: {"island_in_sight", "under_attack", "pace", *_SECOND_THOUGHTS},
    Phase.DECIDE: {"clue", *_SECOND_THOUGHTS},
    Phase.FIRE: {"fire", "pace"},
    Phase.LAND: {"land", "throw_back", *_SECOND_THOUGHTS},
}


def _check_the_cause(before, after, given, heard):
    old, new = before.voyage, after.voyage
    if not (old and old.game.sailed and not old.over) and not (old and new and old.id == new.id):
        return
    cause = heard[-1]["intent"] if heard else given
    if before.aside and before.aside.command and cause == "yes":
        cause = before.aside.command.intent
    if new.id != old.id or new.game.result == "abandoned":
        assert cause in ("new_map", "missed_list", "again"), f"{given!r} ended the voyage"
    elif cause in ("leave", "join", "swap"):
        seats = {"players": old.game.players, "holder": old.game.holder}
        assert replace(new.game, **seats) == old.game, f"{given!r} changed more than the crew"
    elif new.game != old.game:
        assert cause in MOVED_BY[old.game.phase], f"{given!r} moved the game at {old.game.phase}"


class Watch:
    def __init__(self, sitting):
        self._sitting = sitting
        self._read = set()  # The seeds of the games whose list has been read.
        self._sighted = set()
        self._asked = set()  # The things that the crew has asked about by name.

    def give(self, given):
        sitting = self._sitting
        before, cards = sitting.state, len(sitting.logged("card"))
        heard = len(sitting.logged("heard"))
        if given in ASKING:
            things = sitting.pack.things.items()
            self._asked |= {key for key, thing in things if thing.bare in given}
        silent_list = sitting.moment is Moment.LISTENING
        sitting.give(given)
        if type(given) is str and not silent_list:
            assert sitting.said or sitting.state.maybe, f"No answer to {given!r}"
        _check_the_cause(before, sitting.state, given, sitting.logged("heard")[heard:])
        assert "{" not in sitting.said, sitting.said
        assert sitting.prompt.listens
        missed_it = given == "tell me the list again" and before.main_moment in BEFORE_SAILING
        if type(given) is str and given in RUDE and not missed_it:  # That earns a new map.
            assert sitting.state.voyage == before.voyage, given
        if sitting.state.voyage is None:
            return
        if given in ASKING and not before.is_solo:
            assert sitting.state.voyage == before.voyage, given
        if sitting.state.voyage is not before.voyage:
            saved = sitting.state.voyage.model_dump_json()
            voyage = sitting.state.voyage  # The table works out the theme when it loads one.
            assert Voyage.model_validate_json(saved).but(theme=voyage.theme) == voyage
        if len(sitting.logged("card")) > cards:
            is_the_days = sitting.state.voyage.day  # There is no other to deal after a cut list.
            assert is_the_days or sitting.game.seed not in self._read, "The list was read again"
            self._read.add(sitting.game.seed)
            self._sighted = set()
        elif {"event": "heard", "intent": "sounds"} in sitting.logged("heard")[heard:]:
            assert not sitting.state.is_under_way  # It names every thing, whatever the card.
        elif sitting.game.phase is not Phase.OVER:
            self._check_for_leak(given)

    def _check_for_leak(self, given):
        sitting, game = self._sitting, self._sitting.game
        if game.phase is Phase.DECIDE:
            self._sighted.add(game.token)
        self._sighted |= {*game.kept, *game.discarded}
        cues = sitting.reply.cues if sitting.reply else ()
        cues = [cue for cue in cues if not getattr(cue, "private", False)]
        words = " ".join(cue.text.lower() for cue in cues if isinstance(cue, Say))
        sounds = {cue.name for cue in cues if isinstance(cue, Sound)}
        for hidden in {*game.card.elements, *game.card.distractions} - self._sighted - self._asked:
            thing = sitting.pack.things[hidden]
            named = any(name.lower() in words for name in (thing.name, thing.the, thing.short))
            # "We did not keep the raft" only echoes the crew's own words.
            echoed = game.phase is Phase.LAND and hidden not in game.kept and game.decided != hidden
            assert hidden not in sounds, f"{given!r} leaked {hidden}"
            assert echoed or not named, f"{given!r} leaked {hidden}: {words}"
