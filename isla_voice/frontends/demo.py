"""A synthetic crew plays a whole voyage through the speech loop, and the room is recorded."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import soundfile

from isla_voice.conduct.effects import Acknowledge, Effect, Show
from isla_voice.engines import factory
from isla_voice.faults import Fault, Misuse, reported_as
from isla_voice.language.wording import word
from isla_voice.messages import Say, Sound
from isla_voice.simulator.crew import Crew, Event, first_words
from isla_voice.simulator.room import CAR, Conditions
from isla_voice.simulator.simulation import Simulation
from isla_voice.simulator.voices import crew_voice, utter
from isla_voice.sound.loudness import limited
from isla_voice.sound.samples import HEARING_RATE, Samples
from isla_voice.storage.renaming import move_into_place
from isla_voice.table import Table

_PLAYBACK_GAIN = 2.0  # A microphone leaves more headroom than a listener wants.
# The last three are soundfile's for a format that it does not know, and for a full disk.
_UNWRITABLE = (OSError, soundfile.SoundFileError, TypeError, ValueError, AssertionError)


def demonstrate(
    table: Table, events: Iterator[list[Event]], out: Path, tell: Callable[[str], None]
) -> None:
    """The crew follows the table's `events`. The game has only the crew's voices to go by."""
    pack, settings = table.pack, table.settings
    several = (settings.crew or len(settings.players)) > 1
    conditions = CAR if settings.traits.road_noise else Conditions()
    secret = settings.spyglass == "secret"

    def on_sight(element: str, luck: Random) -> list[str]:
        return first_words(table.pack, settings.spyglass, element, luck)

    def transcribe(effect: Effect) -> None:
        match effect:
            case Show(Say(text=text)):
                tell(text)
            case Show(Sound(caption=caption)) if caption:
                tell(f"({caption})")
            case Acknowledge(text):
                tell(word(pack, "demo_heard", text=text))

    with _recorder(out) as record:
        factory.fetch_defaults(pack.language, tell, settings)
        with (
            closing(crew_voice(settings, pack.language)) as voice,
            Simulation(table, transcribe, conditions, earbud=secret) as room,
        ):

            def speak(text: str, talker: int) -> float:
                tell(word(pack, "demo_crew_says", text=text))
                return room.say(utter(voice, text, talker))

            debate = pack.lines["demo_debate"].wordings if several else ()
            room.sail(Crew(pack, speak, debate=debate, on_sight=on_sight), events, record)
    tell(word(pack, "demo_written", path=out, count=round(room.now)))


@contextmanager
def _recorder(path: Path) -> Iterator[Callable[[Samples], None]]:
    """An older recording stays until the new one is whole."""
    place = path.resolve()
    draft = place.parent / f".{place.stem}.new{path.suffix}"
    with reported_as(Misuse("demo_unwritable", path=path), *_UNWRITABLE):
        if place.is_dir():
            raise IsADirectoryError
        file = soundfile.SoundFile(draft, "w", HEARING_RATE, channels=1)

    def record(sound: Samples) -> None:
        with reported_as(Fault("demo_unwritable", path=path), *_UNWRITABLE):
            file.write(limited(sound * _PLAYBACK_GAIN))

    try:
        with file:
            yield record
        move_into_place(draft, place)
    finally:
        draft.unlink(missing_ok=True)
