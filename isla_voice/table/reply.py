"""All that a host needs after an input."""

from dataclasses import dataclass

from isla_voice.dialogue.state import Moment
from isla_voice.language.pack import Pack
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command, Cue, Prompt, Say, Sound
from isla_voice.rules.game import Result
from isla_voice.settings import Settings


@dataclass(frozen=True)
class Progress:
    """What anyone may know of a voyage. It says nothing of the list."""

    story: str
    kept: int
    goal: int
    sails: int
    under_way: bool
    holder: str
    islands: str  # The set.
    result: Result | None
    stars: int
    landed: tuple[tuple[str, bool], ...]  # Each kept thing as it is revealed, and if it was right.
    promoted: tuple[tuple[str, str], ...]  # Each player that the win has promoted, and the rank.
    pictured: bool  # Sea Wolves never is, as it plays with the card's uncoloured side.
    crew: tuple[tuple[str, bool], ...] = ()  # Each player, and whether they are aboard now.
    day_result: str = ""  # A line to share, once a map of the day is over.


@dataclass(frozen=True)
class Reply:
    cues: tuple[Cue, ...]  # They cut off whatever is being said. With none, that goes on.
    prompt: Prompt
    settings: Settings
    pack: Pack
    phrasebook: Phrasebook
    choices: tuple[Command, ...] = ()  # The answers that fit now, the likeliest first.
    extras: tuple[Command, ...] = ()  # What else a switch would offer.
    scanned: Command | None = None  # What a switch would take now.
    likely: tuple[Say, ...] = ()  # Lines that may be wanted next, to render ahead.
    peek: tuple[Say | Sound, ...] = ()  # What the holder alone knows now, to give on demand.
    progress: Progress | None = None
    moment: Moment | None = None  # Beneath any aside. A flag that is not yet named is an ISLAND.
    moved: bool = True  # The game has moved on, so what was written before may go.
    paused: bool = False
    at_sea: bool = False  # Whether the sea is heard behind it.
    visiting: bool = False  # The crew at a box is not its family.
    last: bool = False  # The game closes once this is said.
    understood: bool = False  # The input was taken as a command.
    unsure: bool = False  # It may have been one, and the Captain will ask at the next lull.
