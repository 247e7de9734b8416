"""All that a host is ever told to do."""

from dataclasses import dataclass

from isla_voice.language.pack import Pack
from isla_voice.messages import Cue, Input, Say, Sound
from isla_voice.table import Reply


@dataclass(frozen=True)
class Ask:
    """Hand it to the table, and the reply to `Conductor.answer`. Replies must come in order."""

    given: Input


@dataclass(frozen=True)
class Play:
    """Then call `Conductor.done`. A mark is done once all before it has left the speaker."""

    cue: Cue
    gain: float


@dataclass(frozen=True)
class Hush:
    """Cut off the cue that is being played. It is never done."""


@dataclass(frozen=True)
class Show:
    """The narration has come to this cue."""

    cue: Say | Sound


@dataclass(frozen=True)
class Reveal:
    """Show the holder of the spyglass the secret, or hide it if it is empty."""

    secret: tuple[Say | Sound, ...]
    pack: Pack


@dataclass(frozen=True)
class Acknowledge:
    """Show the crew's command, in the words that the game teaches."""

    text: str
    pack: Pack


@dataclass(frozen=True)
class Wait:
    """This reply has been given in full, and it is the crew's turn."""

    reply: Reply


Effect = Ask | Play | Hush | Show | Reveal | Acknowledge | Wait
