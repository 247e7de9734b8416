"""Whether shares help a pair with one weak and one strong memory, and how soon they settle.

    python -m benchmarks.game.shares [--pairs N]

The model of memory is an assumption, and was not fitted to any people. A player has room for a
number of things. Of the n things that they attend to, each is held with chance min(1, room / n),
less one in ten for a wandering mind. With no shares they attend to the whole list. With shares they
attend to their own, and any room that is left goes to the rest. One time in five, a child forgets
whose turn it is to listen, and attends to the whole list anyway. The crew keeps what either of them
holds. A thing that neither holds is a guess: they keep it one time in twenty, and one time in two
once it comes round again.
"""

from argparse import ArgumentParser
from collections import Counter
from random import Random
from statistics import mean

from isla_voice.dialogue.state import Moment
from isla_voice.messages import Command
from tests.support.sitting import Sitting

PAIRS = {"normal": [(2, 5), (2, 4), (1, 6), (1, 5)], "easy": [(1, 3)]}  # The room of each memory.
VOYAGES, SETTLING = 10, 5
NAMES = ("Poppy", "Sam")


def held(room, listed, own, luck):
    rest = [thing for thing in listed if thing not in own]
    chances = dict.fromkeys(own, room / len(own))
    chances |= {thing: max(room - len(own), 0) / len(rest) for thing in rest}
    return {thing for thing in listed if luck.random() < 0.9 * min(chances[thing], 1)}


def voyage(sitting, rooms, luck):
    """Returns whether it was won, and the size of the weaker player's share."""
    card = sitting.play_until(Moment.SAIL).logged("card")[-1]
    listed, shares = card["elements"], card.get("shares", {})
    attended = [shares.get(name, listed) for name in NAMES]
    size, attended[0] = len(attended[0]), listed if luck.random() < 0.2 else attended[0]
    known = {
        it
        for room, own in zip(rooms, attended, strict=True)
        for it in held(room, listed, own, luck)
    }
    while sitting.moment is not Moment.AGAIN:
        if sitting.moment is Moment.DECIDE:
            guess = luck.random() < (0.5 if sitting.game.refills else 0.05)
            sitting.give(Command("keep" if sitting.game.token in known or guess else "discard"))
        else:
            sitting.give(sitting.right_move())
    return sitting.game.result == "won", size


def life(seed, level, rooms, shares):
    sitting, luck = (
        Sitting(seed, level=level, players=NAMES, shares=shares, pace="brisk"),
        Random(seed),
    )
    return [voyage(sitting, rooms, luck) for _ in range(VOYAGES)]


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1000, help="of the first pair")
    flags = parser.parse_args()
    seeds = range(flags.seed, flags.seed + flags.pairs)
    for level, rooms in ((level, rooms) for level, pairs in PAIRS.items() for rooms in pairs):
        without, shared = ([life(seed, level, rooms, on) for seed in seeds] for on in (False, True))
        wins = [mean(won for it in lives for won, _ in it) for lives in (without, shared)]
        late = [[size for _, size in it[SETTLING:]] for it in shared]
        usual, times = Counter(size for sizes in late for size in sizes).most_common(1)[0]
        by_voyage = [f"{mean(it[number][1] for it in shared):.1f}" for number in range(VOYAGES)]
        print(
            f"{level}, room for {rooms[0]} and {rooms[1]}: {wins[0]:.0%} won with no shares, and "
            f"{wins[1]:.0%} with. The weaker share averages {', '.join(by_voyage)}. After "
            f"{SETTLING} voyages it is {usual} in {times / sum(map(len, late)):.0%} of voyages.",
            flush=True,
        )


if __name__ == "__main__":
    main()
