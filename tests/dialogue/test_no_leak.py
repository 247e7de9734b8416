"""Whatever is said, in any way of playing, the room learns neither a secret token nor the list.
Nor does it learn whose share a thing is in. A clue tells of the thing in view, and of no other.

Each step is also taken in a twin game that has another token, or another card. All that is
public must come out the same, which catches hints as well as names.
"""

from copy import copy
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from isla_voice.dialogue import buttons, clue, commands, prompts
from isla_voice.dialogue.moments import RULES
from isla_voice.dialogue.state import Moment, State, Venue
from isla_voice.dialogue.step import step
from isla_voice.intents import CALLS, Intent
from isla_voice.messages import Command, NearMiss, Signal, Typed
from isla_voice.rules.game import Phase
from isla_voice.table.table import reply_to
from tests.support.rowdy import Watch, about_a_player, anything
from tests.support.sitting import LIBRARY, Sitting

INPUTS = 15
WAYS = list(
    product(
        ("open", "ear", "secret"),
        ("full", "brisk"),
        ("en", "fr", "es"),
        ("coral", "cinnamon", "moonlight"),
    )
)
PRYING = (
    *map(Command, (Intent.REPEAT, Intent.HELP, Intent.STATUS, Intent.EXPLAIN, Intent.UNDO)),
    *(Command(Intent.PAUSE), Command(Intent.STATUS, "kept"), Signal.SILENCE, Signal.LULL),
    *map(Command, (Intent.CLUE, Intent.FORGOT, Intent.RECORD)),
    *(NearMiss(Command(intent)) for intent in (Intent.KEEP, Intent.DISCARD, *CALLS)),
)


def public(outcome):
    """All that a host may show to the room."""
    typed = copy(outcome)
    typed.change(venue=Venue.TYPED)  # So that nothing is rendered ahead.
    reply = reply_to(typed)
    cues = tuple(cue for cue in reply.cues if not getattr(cue, "private", False))
    return replace(reply, cues=cues, peek=(), prompt=prompts.prompt(outcome.state))


class Spy(Watch):
    """Keeps its own account of what is secret, and does not ask the dialogue."""

    def __init__(self, sitting, luck):
        super().__init__(sitting)
        self._luck, self._hidden = luck, False
        self._seen = self._decisions = self.compared = 0

    def give(self, given):
        before, was_hidden = self._sitting.state, self._hidden
        super().give(given)
        self._follow()
        given = Typed(given) if type(given) is str else given
        game, now = before.voyage.game, self._sitting.game
        if game.sailed and now.seed == game.seed and not now.result:
            self._compare(before, given, self._with_other_card(game), "the list")
        same_turn = replace(now, phase=game.phase, decided=game.decided) == game
        if was_hidden and self._hidden and same_turn:
            self._compare(before, given, self._with_other_token(game), "the token")
        if now.phase is Phase.DECIDE and now != game:
            for prying in map(Command, (Intent.CLUE, Intent.FORGOT)):
                self._compare(self._sitting.state, prying, self._with_other_card(now), "the list")
        if self._hidden and now != game:  # Whatever is said next, try every way of prying.
            other = self._with_other_token(now)
            for prying in PRYING:
                self._compare(self._sitting.state, prying, other, "the token")
        if not self._sitting.state.private:
            assert not self._sitting.whispered

    def _follow(self):
        sitting, state = self._sitting, self._sitting.state
        for event in sitting.events[self._seen :]:
            if event["event"] == "token":
                self._hidden = state.settings.spyglass == "secret" and state.private
            elif event.get("intent") in (Intent.SPYGLASS, Intent.RESET):
                self._hidden &= state.settings.spyglass == "secret"
        self._seen, decisions = len(sitting.events), sitting.game.kept + sitting.game.thrown_back
        if len(decisions) < self._decisions:  # One was taken back, and its thing has been named.
            self._hidden = False
        self._decisions = len(decisions)
        self._hidden &= sitting.game.phase in (Phase.CALL, Phase.DECIDE)
        if self._hidden and (thing := sitting.pack.things.get(sitting.game.token)):
            named = thing.name.lower() in sitting.said.lower()
            assert not named or sitting.game.token in self._known(), "leaked the token by name"

    def _known(self):
        game = self._sitting.game
        return {*self._asked, *game.thrown_back, game.decided}

    def _with_other_card(self, game):
        others = self._luck.sample(sorted(game.elements), len(game.card.elements))
        return replace(game, card=replace(game.card, elements=tuple(others)))

    def _with_other_shares(self, voyage, game):
        things = self._luck.sample(game.card.elements, len(game.card.elements))
        players = len(voyage.shares)
        return {key: tuple(things[at::players]) for at, key in enumerate(voyage.shares)}

    def _with_other_token(self, game):
        called = game.phase is Phase.DECIDE
        tokens = list(game.spyglass)
        places = [at for at, token in enumerate(tokens) if isinstance(token, str) or not called]
        at = self._luck.choice(places)
        tokens[0], tokens[at] = tokens[at], tokens[0]
        return replace(game, spyglass=tuple(tokens))

    def _compare(self, before, given, other, what):
        shares = self._with_other_shares(before.voyage, other)
        twin = replace(before, voyage=before.voyage.but(game=other, shares=shares))
        here, there = (step(LIBRARY, state, given) for state in (before, twin))
        heard, games = {event.get("intent") for event in here.events}, (before.voyage.game, other)
        bought = here.state.voyage.game.clue
        if Intent.CLUE in heard and bought and bought == games[0].token:
            truths = {(game.token in game.card.elements, game.clue == game.token) for game in games}
            if len(truths) > 1:
                return  # It tells the truth about the thing in view, as it is meant to.
        called = heard & {*CALLS, Intent.PACE}  # At the brisk pace, the Captain calls.
        if called and other.under_attack + before.voyage.game.under_attack:
            return  # A call tells land from pirates, as it is meant to.
        assert public(here) == public(there), f"{given!r} leaked {what}"
        self.compared += what == "the token"


def spy_on(seed, spyglass, pace, language="en", theme="coral", inputs=INPUTS):
    luck = Random(seed)
    venue = (Venue.TYPED, Venue.ALOUD)[seed % 2]
    settings = {name: luck.random() < 0.2 for name in ("switch", "clap", "screen_reader")}
    settings["shares"] = luck.random() < 0.7
    settings |= {"crew": luck.choice([1, 2, 3]), "level": luck.choice(["normal", "expert"])}
    state = {"private": True, "flagged": frozenset({"theme"})}
    sitting = Sitting(
        seed, venue, state, spyglass=spyglass, pace=pace, language=language, theme=theme, **settings
    )
    assert sitting.state.voyage.theme.islands == theme
    spy = Spy(sitting, luck)
    while not sitting.game.sailed:
        spy.give(sitting.right_move())
    for _ in range(inputs):
        if sitting.moment is Moment.AGAIN:
            break
        choices = [anything(luck, sitting), luck.choice(PRYING), sitting.right_move()]
        choices += [about_a_player(luck, sitting), sitting.right_move()]
        spy.give(luck.choice(choices))
    return spy


@pytest.mark.parametrize(("seed", "way"), list(enumerate(WAYS)), ids=map("-".join, WAYS))
def test_the_room_learns_no_secret(seed, way):
    secret = way[0] == "secret"
    spy = spy_on(seed, *way, inputs=INPUTS * (1 + secret))
    assert spy.compared or not secret


def _hint_at_a_flag(turn):
    turn.say("explain_flag" if turn.game.under_attack else "nothing_to_explain")


def _hint_at_the_list(turn, _):
    turn.say("reveal_right" if turn.game.token in turn.game.card.elements else "reveal_wrong")


def _play_its_sound(turn):
    turn.sound(str(turn.game.token) if turn.game.phase is Phase.DECIDE else "splash")


def _show_its_picture(turn):
    turn.say("nothing_to_explain", shows=str(turn.game.token))


def _call_on_its_owner(turn):
    owners = (key for key, share in turn.voyage.shares.items() if turn.game.token in share)
    turn.say("pass_spyglass", player=next(owners, "") == turn.voyage.holder.id)


def _tell_of_the_next_thing(turn):
    turn.ask("clue_on_map" if turn.game.elements[1] in turn.game.card.elements else "clue_off_map")


def _offer_the_right_call(turn):
    return [Command(RULES[turn.state.moment].obvious or Intent.KEEP)]


@pytest.mark.parametrize(
    "plant",
    [
        lambda patch: patch.setitem(commands._PLAIN, Intent.HELP, _hint_at_a_flag),
        lambda patch: patch.setitem(commands._WITH_DETAILS, Intent.STATUS, _hint_at_the_list),
        lambda patch: patch.setitem(commands._PLAIN, Intent.REPEAT, _play_its_sound),
        lambda patch: patch.setitem(commands._PLAIN, Intent.HELP, _show_its_picture),
        lambda patch: patch.setattr(buttons, "answers", _offer_the_right_call),
        lambda patch: patch.setattr(State, "is_secret", False),
        lambda patch: patch.setitem(commands._PLAIN, Intent.FORGOT, _call_on_its_owner),
        lambda patch: patch.setattr(clue, "_tell", _tell_of_the_next_thing),
    ],
    ids=["words", "list", "sound", "picture", "button", "name", "share", "clue"],
)
def test_a_planted_leak_is_found(monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match="leaked"):
        [spy_on(seed, "secret", "full") for seed in range(10)]
