"""One answer for each thing said, though it may have been decoded in several ways."""

from dataclasses import replace

from isla_voice.hearing.decoding import Heard
from isla_voice.hearing.stakes import guessed
from isla_voice.hearing.track import Span
from isla_voice.hearing.voice_activity import frames_in
from isla_voice.intents import Intent
from isla_voice.messages import Command, NearMiss, Signal

_SPILL = frames_in(0.5)  # Two decodings of the same words may end this far apart.


class Answers:
    def __init__(self, gap: int) -> None:
        self._gap = gap  # Frames. Sooner than this, a repeat is in the same breath.
        self._last: Heard | None = None

    def cover(self, span: Span) -> bool:
        """Whether all of `span` that matters has been answered for good."""
        last = self._last
        if last is None or isinstance(last.verdict, NearMiss):
            return False
        return _mostly_within(span, last.span)

    def rest_of(self, span: Span) -> Span:
        """Without a command that has been answered, since noise can join it to the next one."""
        last = self._last
        if last and isinstance(last.verdict, Command) and span.end > last.span.end + 2 * _SPILL:
            return Span(max(span.start, last.span.end), span.end)
        return span

    def give(self, heard: Heard) -> list[Heard]:
        last = self._last
        if last and _repeats(heard, last) and last.span.overlaps(heard.span, self._gap // 2):
            self._last = replace(
                last, span=Span(last.span.start, max(last.span.end, heard.span.end))
            )
            return []
        if last and _mostly_within(heard.span, last.span):
            if not (isinstance(last.verdict, NearMiss) and isinstance(heard.verdict, Command)):
                return []
        elif last and heard.span.start < last.span.start and not isinstance(last.verdict, NearMiss):
            heard = replace(heard, verdict=Signal.TALK)  # It is the talk that went on after.
        if heard.verdict != Signal.TALK:
            self._last = heard
        return [heard]


def _repeats(heard: Heard, last: Heard) -> bool:
    meant = guessed(heard.verdict)
    # "Pirates! The pirates are coming!" is one alarm, though its end fits "shoot the pirates".
    shot = (last.verdict, meant) == (Command(Intent.UNDER_ATTACK), Command(Intent.FIRE))
    return (shot and heard.wording != heard.transcript) or last.verdict in (heard.verdict, meant)


def _mostly_within(span: Span, answered: Span) -> bool:
    middle = (span.start + span.end) // 2
    return span.overlaps(answered) and span.end <= answered.end + _SPILL and middle < answered.end
