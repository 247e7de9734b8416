"""How the wait after "keep it" or "throw it back" trades false moves against delay."""

from isla_voice.hearing.listener import PATIENCE

WAITS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, PATIENCE)
_MOVES = {"keep", "discard"}


def false_moves(game, debate):
    """For each wait, the percentage of lines that moved the boat."""
    return {
        wait: 100 * sum(bool(_MOVES & {*game.hear(clip, wait)}) for clip in debate) / len(debate)
        for wait in WAITS
    }


def plot(moves, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(list(moves), list(moves.values()), "o-", color="black", clip_on=False)
    axes.axhline(1, color="grey", linestyle="--")
    axes.text(WAITS[0], 1.05, "target: 1% or less", va="bottom")
    axes.annotate(
        "the game's wait",
        (PATIENCE, moves[PATIENCE]),
        xytext=(0, 70),
        textcoords="offset points",
        ha="right",
        arrowprops={"arrowstyle": "->"},
    )
    axes.set_xlabel("Silence before a decision counts, in seconds")
    axes.set_ylabel("Debate that moves the boat, %")
    axes.set_ylim(0, max(2, *moves.values()) * 1.15)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110, metadata={"Software": None})
