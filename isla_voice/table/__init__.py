"""One running game: it takes inputs, calls the dialogue, saves, and logs events."""

from isla_voice.dialogue.state import Venue
from isla_voice.table.request import Request
from isla_voice.table.table import Table

__all__ = ["Request", "Table", "Venue"]
