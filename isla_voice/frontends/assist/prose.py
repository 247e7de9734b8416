"""A reply as one text, for a voice that is not ours."""

from collections.abc import Iterable

from isla_voice.messages import Cue, Gap, Say

# It must stand apart from the full stop: Piper drops every pause from "A raft... A cave".
PAUSE = "…"
PAUSE_SECONDS = (0.4, 1.0)  # A gap earns one pause for each of these that it reaches.


def prose(cues: Iterable[Cue]) -> str:
    """Sounds are left out, and punctuation stands in for the gaps."""
    parts: list[str] = []
    for cue in cues:
        if isinstance(cue, Say):
            parts.append(f"{cue.text}." if cue.text[-1:].isalnum() else cue.text)
        elif isinstance(cue, Gap) and parts:
            parts += (PAUSE for seconds in PAUSE_SECONDS if cue.seconds >= seconds)
    return " ".join(parts)
