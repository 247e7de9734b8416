"""The dialogue by itself, with no disk, and a crew that can play it."""

from isla_voice.dialogue import prompts
from isla_voice.dialogue.state import Moment, State, Venue
from isla_voice.dialogue.step import Opening, step
from isla_voice.dialogue.turn import Library, Turn
from isla_voice.messages import Command, Say, Signal, Typed
from isla_voice.packs.installed import identity
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.records.logbook import Logbook
from isla_voice.settings import Settings
from isla_voice.table import Host
from isla_voice.table.themes import Themes

_THEMES = Themes(Host(None, load_pack, languages_of, identity), pinned=None)
LIBRARY = Library(load_pack, lambda language: ("first", "system"), theme=_THEMES.find)
_PLAIN_MOVES = {
    Moment.READY: "ready",
    Moment.SAIL: "ready",
    Moment.ISLAND: "island_in_sight",
    Moment.FLAG: "under_attack",
    Moment.FIRE: "fire",
    Moment.LAND: "land",
    Moment.CREW: "just_play",
    Moment.CONFIRM: "no",
    Moment.CLARIFY: "no",
    Moment.PAUSED: "resume",
    Moment.CUT_OFF: "resume",
}


class Sitting:
    library = LIBRARY

    def __init__(self, seed=1, venue=Venue.TYPED, state=None, **settings):
        """`state` overrides fields of a seeded start; the other keywords are settings."""
        start = {"logbook": Logbook(), "seeded": True, "serial": seed << 20} | (state or {})
        if start["seeded"]:
            settings.setdefault("level", "normal")
        self.state = State(venue, Settings(**settings), seed=seed, **start)
        self.events, self.cues, self.transcript, self.remembered = [], [], [], {}
        self.reply = None
        self._accept(Opening())

    @property
    def moment(self):
        return self.state.moment

    @property
    def prompt(self):
        return prompts.prompt(self.state)

    @property
    def game(self):
        return self.state.voyage.game

    @property
    def names(self):
        return [player.name for player in self.state.voyage.crew]

    @property
    def pack(self):
        return Turn(self.library, self.state).pack

    @property
    def said(self):
        """The latest answer, as the room hears it."""
        return self._words(private=False)

    @property
    def whispered(self):
        return self._words(private=True)

    def _words(self, private):
        cues = self.reply.cues if self.reply else ()
        return " ".join(c.text for c in cues if isinstance(c, Say) and c.private == private)

    def give(self, *inputs):
        """Each is typed text or a dialogue input. Returns the answer to the last."""
        for given in inputs:
            self.transcript.append(f"> {given}")
            self._accept(Typed(given) if type(given) is str else given)
        return self.said

    def right_move(self, memory=True):
        """What a crew would type next. With no memory, it keeps everything."""
        if self.moment is Moment.LISTENING:
            return Signal.LIST_READ
        if self.moment is Moment.DECIDE:
            listed = self.game.token in self.game.card.elements
            intent = "keep" if listed or not memory else "discard"
        else:
            intent = _PLAIN_MOVES.get(self.moment, "yes")
        return self.pack.phrases[Command(intent)][0]

    def play_until(self, moment, memory=True):
        for _ in range(300):
            if self.moment is moment:
                return self
            self.give(self.right_move(memory))
        raise AssertionError(f"The game never reached {moment}")

    def logged(self, name):
        return [event for event in self.events if event["event"] == name]

    def _accept(self, given):
        """Each answer is played to its end."""
        outcome = step(self.library, self.state, given)
        self.state, self.reply = outcome.state, outcome if outcome.cues else None
        if self.reply:
            self.state = step(self.library, self.state, Signal.PLAYED).state
        self.events += outcome.events
        self.remembered |= outcome.remembered
        for cue in self.reply.cues if self.reply else ():
            self.cues.append(cue)
            if isinstance(cue, Say):
                self.transcript.append(cue.text)
            elif caption := getattr(cue, "caption", ""):
                self.transcript.append(f"({caption})")


def voyage_ending(result, **options):
    """The first seeded voyage that ends this way, played to its end."""
    for seed in range(2000):
        sitting = Sitting(seed, **options).play_until(Moment.AGAIN, memory=result != "wrong_island")
        if sitting.game.result == result:
            return sitting
    raise AssertionError(f"No voyage ended as {result}")
