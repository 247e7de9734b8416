"""What a voyage earns each player: its stars, a rank, and a step in a run."""

from collections.abc import Callable, Hashable, Iterator
from itertools import dropwhile

from isla_voice.dialogue.state import RUNS
from isla_voice.dialogue.turn import Turn
from isla_voice.intents import Intent
from isla_voice.language.wording import phrase
from isla_voice.messages import Command
from isla_voice.records.logbook import Standing
from isla_voice.records.players import Crew, Player, find, labels
from isla_voice.rules import cards, ranks
from isla_voice.rules.components import Level
from isla_voice.rules.game import MOST_STARS, Result

OTHERS_NAMED, TREASURES_NAMED = 3, 3


def announce(turn: Turn) -> None:
    """The voyage is already in the logbook, unless it was practice."""
    crew, game = turn.state.logbook.latest(turn.voyage.crew), turn.game
    standings = [turn.state.logbook.standing(player) for player in crew]
    if game.result is Result.WON:
        totals = {name: it.stars for name, it in zip(labels(crew), standings, strict=True)}
        most = max(totals.values())
        turn.log("stars", stars=game.stars, total=most, rank=ranks.rank(most), players=totals)
        _award_stars(turn)
    if _is_practice(turn):
        turn.say("only_practice")
        return
    if game.result is Result.WON:
        _follow_ranks(turn, crew)
    if turn.voyage.variant == "challenge":
        _follow_challenge(turn, max(standing.best_challenge for standing in standings))
    elif turn.voyage.variant == "endless":
        _follow_endless(turn, crew)
    elif turn.voyage.day:
        first = turn.state.logbook.first_try(crew, turn.voyage.day, turn.voyage.level)
        is_first = first and first.id == turn.voyage.id
        turn.say("daily_done" if is_first else "daily_not_counted", count=_run_of_days(turn))


def look_ahead(turn: Turn) -> None:
    """What is at stake on the map that has just been dealt."""
    voyage, book = turn.voyage, turn.state.logbook
    standings = [book.standing(player) for player in voyage.crew if voyage.variant == "endless"]
    if best := max((it.best_endless for it in standings), default=0):
        if not any(it.endless_wins for it in standings):
            turn.say("endless_to_beat", count=best)
    elif voyage.day and book.first_try(voyage.crew, voyage.day, voyage.level):
        turn.say("daily_tried")


def day_result(turn: Turn, date: str) -> str:
    """A line to share about the first try, which names nothing on the map."""
    voyage = turn.voyage
    is_due = voyage.day and voyage.over
    if not (
        first := is_due and turn.state.logbook.first_try(voyage.crew, voyage.day, voyage.level)
    ):
        return ""
    result = turn.word(f"daily_{first.result}", count=first.stars)
    level = turn.word(f"level_{voyage.level}")
    return turn.word("daily_result", day=date, level=level, result=result, count=_run_of_days(turn))


def name_harder_games(turn: Turn) -> None:
    if harder := turn.state.level.step(1):
        turn.say("harder_level", phrase=phrase(turn.pack, Command(Intent.LEVEL, harder)))
    turn.say("harder_games")
    if turn.state.is_under_way:
        turn.say("after_this_voyage")


def read_record(turn: Turn, command: Command) -> None:
    state, name = turn.state, command.slot
    found = find(name, (*state.listeners, *reversed(state.logbook.players)))
    if not (
        crew := ((found,) if found else ()) if name else state.listeners or state.roster.aboard
    ):
        turn.say("record_unknown" if name else "record_of_whom", player=name)
    for players, standing in _groups(turn, crew, _feats):
        _read_standing(turn, players, standing)
        if not (name or standing.best_endless) and len(players) == len(crew):
            turn.say("record_none")


def promotions(turn: Turn) -> tuple[tuple[str, str], ...]:
    """Each player whom this voyage has promoted, with the name of the new rank."""
    book, won = turn.state.logbook, 0 if _is_practice(turn) else turn.game.stars
    totals = ((it.name, book.standing(it).stars) for it in book.latest(turn.voyage.crew) if won)
    return tuple(
        (name, _rank_name(turn, ranks.rank(stars)))
        for name, stars in totals
        if ranks.rank(stars) != ranks.rank(max(stars - won, 0))
    )


def read_logbook(turn: Turn) -> None:
    state, shelf, home = turn.state, turn.pack.stories, turn.state.logbook.standing()
    if not home.voyages:
        turn.say("logbook_empty")
        return
    for players, standing in _groups(turn, state.crew, _feats):
        _read_standing(turn, players, standing)
    others = tuple(it for it in reversed(state.logbook.players) if not it.is_among(state.crew))
    starred = [it for it in _groups(turn, others, lambda it: it.stars) if it[1].stars]
    for players, standing in starred[:OTHERS_NAMED]:
        turn.say(
            "logbook_other_crew", count=standing.stars, crew=turn.naming(players[::-1][:8])["crew"]
        )
    if starred:
        turn.say("logbook_all_crews")
    turn.say("logbook_voyages", count=home.voyages)
    if home.wins:
        turn.say("logbook_wins", count=home.wins)
    if home.best_streak > 1:
        turn.say("logbook_streak", count=home.best_streak)
    if treasures := [shelf[story].treasure for story in home.treasures if story in shelf]:
        latest = turn.joined(treasures[-TREASURES_NAMED:])
        turn.say("logbook_treasures", count=len(treasures), total=len(shelf), things=latest)


def _is_practice(turn: Turn) -> bool:
    return turn.voyage.seeded and not turn.state.seeded


def _groups(
    turn: Turn, crew: Crew, news: Callable[[Standing], Hashable]
) -> Iterator[tuple[Crew, Standing]]:
    """Those who have the same news hear it together."""
    groups: dict[Hashable, tuple[Crew, Standing]] = {}
    for player in crew:
        key = news(standing := turn.state.logbook.standing(player))
        groups[key] = (*groups.get(key, ((),))[0], player), standing
    return iter(groups.values())


def _read_standing(turn: Turn, players: Crew, standing: Standing) -> None:
    stars, names = standing.stars, turn.naming(players)["crew"]
    turn.say("logbook_stars" if stars else "logbook_no_stars", count=stars, crew=names)
    if not stars:
        return
    turn.say("logbook_rank", rank=_rank_name(turn, ranks.rank(stars)))
    if anchors := ranks.anchors(stars):
        turn.say("logbook_anchors", count=anchors)
    if players[0].is_among(turn.state.listeners):
        with turn.talking_to(players):
            _say_stars_to_go(turn, stars)
    if standing.challenges_finished:
        turn.say("logbook_challenges", count=standing.challenges_finished)
    elif standing.best_challenge:
        turn.say("logbook_best_challenge", count=standing.best_challenge)
    if standing.best_endless:
        turn.say("logbook_endless", count=standing.best_endless)
    if (days := standing.run_of_days(turn.state.today)) > 1:
        turn.say("logbook_days", count=days)


def _feats(standing: Standing) -> Hashable:
    return standing.stars, standing.best_challenge, standing.best_endless, standing.days


def _run_of_days(turn: Turn) -> int:
    standings = map(turn.state.logbook.standing, turn.voyage.crew)
    return max(standing.run_of_days(turn.voyage.day) for standing in standings)


def _call_by_name(turn: Turn, players: Crew, crew: Crew) -> None:
    if len(players) < len(crew):
        turn.say("by_name", crew=turn.naming(players)["crew"])


def _follow_ranks(turn: Turn, crew: Crew) -> None:
    """Every promotion is told. Without one, there is one piece of news at most."""

    def step_up(standing: Standing) -> tuple[str, int] | None:
        now, before = standing.stars, max(standing.stars - turn.game.stars, 0)
        new, old = ((ranks.rank(stars), ranks.anchors(stars)) for stars in (now, before))
        return new if new != old else None

    promoted = [group for group in _groups(turn, crew, step_up) if step_up(group[1])]
    for players, standing in promoted:
        turn.sound("victory")
        _call_by_name(turn, players, crew)
        with turn.talking_to(players):
            if anchors := ranks.anchors(standing.stars):
                turn.say("anchor_won", count=anchors)
            else:
                rank = ranks.rank(standing.stars)
                turn.say("promoted", shows="rank", rank=_rank_name(turn, rank))
                turn.say(f"promoted_{rank}")
    if promoted or turn.voyage.variant in (*RUNS, "daily"):  # Those have news of their own.
        return
    groups = [*_groups(turn, crew, lambda it: it.stars)]
    players, nearest = min(groups, key=lambda group: ranks.stars_to_go(group[1].stars))
    streak = min(turn.state.logbook.standing(player).streak for player in crew)
    if ranks.stars_to_go(nearest.stars) <= MOST_STARS:  # The next win may do it.
        _call_by_name(turn, players, crew)
        with turn.talking_to(players):
            _say_stars_to_go(turn, nearest.stars)
    elif streak and streak % 2 == 0:
        turn.say("streak", count=streak)


def _award_stars(turn: Turn) -> None:
    game = turn.game
    for _ in range(game.stars):
        turn.sound("progress")
    turn.say(f"stars_{game.stars}")
    if game.clue:
        turn.say("stars_clue")
    if game.missed:
        things = turn.joined([turn.pack.things[thing].the for thing in game.missed])
        turn.say("stars_missed", count=len(game.missed), things=things)
        turn.teach("stars")


def _follow_challenge(turn: Turn, best: int) -> None:
    game = turn.game
    if game.result is Result.SUNK:
        turn.say("challenge_waits")
    elif game.result is not Result.WON:
        turn.say("challenge_starts_again")
        if best:
            turn.say("logbook_best_challenge", count=best)
    elif cards.is_last_challenge(game):
        turn.sound("cannon")
        turn.sound("victory")
        turn.say("challenge_finished", count=game.card.length)
        turn.say("challenge_after_finish")
        if turn.voyage.level is not Level.EXPERT:
            turn.say("challenge_offer_expert")
    else:
        turn.say("challenge_grows")
        left = cards.longest_challenge(len(game.elements)) - len(game.card.elements)
        turn.say("challenge_to_go", count=left)


def _follow_endless(turn: Turn, crew: Crew) -> None:
    book, result = turn.state.logbook, turn.game.result
    run = turn.voyage.run + 1
    if result is not Result.WON:
        best = max(book.standing(player).best_endless for player in crew)
        turn.say("endless_waits" if result is Result.SUNK else "endless_over")
        if best and result is not Result.SUNK:
            turn.say("logbook_endless", count=best)
        return
    turn.say("endless_grows", count=run)
    # Only the win that passes an older record is news, and not each one after it.
    if breakers := tuple(it for it in crew if 0 < _older_record(turn, it) == run - 1):
        turn.sound("cannon")
        turn.say("endless_record", **turn.naming(breakers))


def _older_record(turn: Turn, player: Player) -> int:
    """The best of their runs that have ended."""
    wins = [it.endless for it in turn.state.logbook.voyages_of(player) if it.endless is not None]
    return max(dropwhile(bool, reversed(wins)), default=0)


def _say_stars_to_go(turn: Turn, stars: int) -> None:
    if above := ranks.next_rank(stars):
        turn.say("stars_to_rank", count=ranks.stars_to_go(stars), rank=_rank_name(turn, above))
    else:
        turn.say("stars_to_anchor", count=ranks.stars_to_go(stars))


def _rank_name(turn: Turn, rank: str) -> str:
    return turn.word(f"rank_{rank}")
