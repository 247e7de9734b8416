"""Whether the microphone hears the narrator.

A browser may promise to cancel echo and still let its own speech through, since the system plays
that. So the promise is not believed: the microphone is watched while the narrator speaks.
"""

from collections import deque

from isla_voice.ports.speech import VAD_FRAME
from isla_voice.sound.samples import HEARING_RATE


def frames_in(seconds: float) -> int:
    return round(seconds * HEARING_RATE / VAD_FRAME)


_EVIDENCE = frames_in(4.0)  # Of narration.
_CLEAN, _LEAKY = 0.08, 0.5  # Shares of it that were voiced. Between them may be a player.
_TAIL, _TAIL_IN_A_CAR = frames_in(0.1), frames_in(0.6)  # Bluetooth plays late.
_REMEMBERED = frames_in(10.0)
_QUIET = frames_in(0.16)
_LONGEST_SHUT, _LONGEST_ECHO = frames_in(0.8), frames_in(1.6)


class Echo:
    def __init__(self) -> None:
        self.cancelled = False
        self.in_the_air = False  # The narration may still be arriving.
        self._now = 0
        self._overheard: deque[tuple[int, tuple[str, ...]]] = deque(maxlen=_REMEMBERED)
        self._lately: deque[str] = deque(maxlen=2)
        self._evidence: deque[bool] = deque(maxlen=_EVIDENCE)
        self._since = self._quiet = 0  # Frames since the narration, and since any voice.

    @property
    def drowns_the_crew(self) -> bool:
        """A voice that never stops after the narration is the room's, and must be listened to."""
        return self.in_the_air and self._since < _LONGEST_SHUT

    def follow(self, voiced: bool, narrating: bool, saying: str, in_a_car: bool) -> None:
        """Call it for each frame. `voiced` matters only in narration, or while it is in the air."""
        self._now += 1
        if not (narrating or self.in_the_air):
            return
        if not self.in_the_air:
            self._lately.clear()
        if saying and [saying] != [*self._lately][-1:]:
            self._lately.append(saying)
        if voiced:
            self._overheard.append((self._now, tuple(self._lately)))
        self._since = 0 if narrating else self._since + 1
        self._quiet = 0 if voiced else self._quiet + 1
        ringing = self._quiet < _QUIET and self._since < _LONGEST_ECHO and not self.cancelled
        self.in_the_air = ringing or self._since < (_TAIL_IN_A_CAR if in_a_car else _TAIL)
        if saying:
            self._weigh(voiced)

    def overheard(self, seconds: float) -> list[str]:
        """What was being said whenever a voice was heard, in the last few seconds."""
        since = self._now - frames_in(seconds)
        return [*dict.fromkeys(it for at, said in self._overheard if at >= since for it in said)]

    def doubt(self) -> None:
        """The sound now takes another way, such as a speaker in place of earphones."""
        self.cancelled = False
        self._evidence.clear()

    def _weigh(self, voiced: bool) -> None:
        self._evidence.append(voiced)
        if len(self._evidence) == _EVIDENCE:
            share = sum(self._evidence) / _EVIDENCE
            self.cancelled = share < (_LEAKY if self.cancelled else _CLEAN)
