"""What passes between the layers: what the crew says, and what the game answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from isla_voice.intents import Intent, Stake, stake_of


@dataclass(frozen=True)
class Command:
    """An intent, with its slot if it has one: `level` with `easy`, `throw_back` with `raft`."""

    intent: str
    slot: str = ""


FIRST_SET, ANY_THEME, ALL_SETS = "coral", "any", "all"


@dataclass(frozen=True)
class Theme:
    """What a voyage is played with."""

    pack: Path | None = None  # A family's own.
    islands: str = FIRST_SET  # A built-in set. A pack's own things take the place of the first.


@dataclass(frozen=True)
class NearMiss:
    """Something that sounded like a command, but not enough to act on."""

    guess: Command
    well_heard: bool = False  # Only the meaning of the words is in doubt.


@dataclass(frozen=True)
class Opinion:
    """A view on the thing in sight: "it was on the map". It decides only for a solo player."""

    decision: Command


class Signal(StrEnum):
    """What a frontend notices, other than commands."""

    TALK = auto()  # Speech that is no command.
    NONSENSE = auto()  # Text that is no command. Unlike talk, it always gets an answer.
    LULL = auto()  # A few seconds in which neither the game nor the crew has spoken.
    SILENCE = auto()  # The same, for about half a minute.
    LONG_SILENCE = auto()  # Minutes without a command.
    PRESS = auto()  # The Enter key or the switch.
    CLAP = auto()  # A loud sound after quiet.
    LIST_READ = auto()  # The list has left the speaker, to its end.
    SOUND_LOST = auto()  # The speaker or the microphone has vanished.
    SOUND_BACK = auto()
    PRIVATE_ON = auto()  # The host can reach the holder alone. Both may come before the opening.
    PRIVATE_OFF = auto()
    PLAYED = auto()  # The last reply has been played to its end.


@dataclass(frozen=True)
class Typed:
    """A line of text, from a keyboard or another program's recogniser."""

    text: str


@dataclass(frozen=True)
class Chosen:
    """A command from a button or a key. It cannot have been misheard, or shouted late."""

    command: Command


@dataclass(frozen=True)
class Spoken:
    """The host has begun to say a line."""

    text: str
    private: bool = False


@dataclass(frozen=True)
class Adjust:
    """Settings that were changed on a screen, so that nothing need be said."""

    changes: Mapping[str, object]
    remember: bool = True


Meaning = Command | NearMiss | Opinion
Input = Meaning | Signal | Typed | Chosen | Spoken | Adjust
Event = Mapping[str, object]  # For bots, tests and bug reports.


@dataclass(frozen=True)
class Say:
    text: str
    pace: float = 1.0  # Multiplies the crew's chosen speed.
    secret: bool = False  # Part of the list, so it must not stay on a screen.
    recording: Path | None = None  # A pack's own recording, played instead of the voice.
    trouble: bool = False  # It tells of a fault, so a box logs it.
    private: bool = False  # For the holder of the spyglass alone.
    shows: str = ""  # The thing that it names, where a screen may show its picture.


@dataclass(frozen=True)
class Sound:
    name: str
    caption: str = ""
    secret: bool = False
    private: bool = False


@dataclass(frozen=True)
class Gap:
    seconds: float


@dataclass(frozen=True)
class Mark:
    """Handed back to the table once everything before it has really been played."""

    signal: Signal


Cue = Say | Sound | Gap | Mark


class PromptKind(StrEnum):
    SETUP = auto()
    READY = auto()
    CALL = auto()
    DECIDE = auto()
    FIRE = auto()
    LAND = auto()
    AGAIN = auto()
    CONFIRM = auto()
    CLARIFY = auto()
    PAUSED = auto()


class Topic(StrEnum):
    """What is being asked, where that changes what words mean. Each is a key in wordings.toml."""

    SETUP = auto()  # Any question before the voyage.
    SAME = auto()  # The same crew, or the same game as last time?
    CARRY_ON = auto()
    OLD_MAP = auto()
    CREW = auto()
    NAMING = auto()  # Who else is playing?
    LEVEL = auto()
    STORY = auto()
    READY = auto()
    LIST = auto()  # The list is the last thing that was said.
    LINE = auto()  # Anything else is.
    GUESS = auto()  # Only the thing's sound has been heard.
    DESCRIBING = auto()  # Only the holder knows what it is.
    DECIDE = auto()
    DEBATE = auto()  # Several players are deciding.
    LAND = auto()
    AGAIN = auto()
    QUITTING = auto()
    ABANDONING = auto()  # The map or the voyage.


@dataclass(frozen=True)
class Prompt:
    kind: PromptKind
    expects: tuple[Intent, ...]  # The intents that answer the question.
    listens: tuple[Intent, ...]  # Those first, then all else that is worth hearing just now.
    invites: tuple[Intent, ...] = ()  # Not asked for, but as freely worded as an answer.
    topics: tuple[Topic, ...] = ()  # The narrowest first.
    in_view: str = ""  # The element that is being decided on.
    players: tuple[str, ...] = ()  # The names that the Captain knows.

    @property
    def awaits_a_shout(self) -> bool:
        return any(stake_of(intent) is Stake.SHOUT for intent in self.expects)
