"""A real table, with its files, played by typing."""

from isla_voice.messages import Say
from isla_voice.table import Request, Table, Venue


def words(reply):
    return " ".join(cue.text for cue in reply.cues if isinstance(cue, Say))


def sit(home, *lines, **request):
    """One whole sitting. Returns all that was said, and the table as it was left."""
    table = Table(Request(request.pop("venue", Venue.TYPED), home, **request))
    try:
        said = [words(table.open()), *(words(table.read(line)) for line in lines)]
        table.waiting()
    finally:
        table.close()
    return " ".join(said), table


# Whatever the first token is, this is one whole turn. Commands out of turn change nothing.
ONE_TURN = ("we are under attack", "fire", "island in sight", "keep it")
SAILING = ("just play", "ready", "ready", *ONE_TURN)
