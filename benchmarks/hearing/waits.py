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
