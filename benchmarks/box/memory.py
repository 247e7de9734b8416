"""The box's memory over hours of simulated room time, with the real voice and recogniser.

    python -m benchmarks.box.memory TALK_FOLDER

In each round a synthetic crew wakes the box, plays a voyage and walks away. The box falls asleep,
hears a minute of real talk, and then a quiet room. Memory is read at the end of each round.
It includes the crew's own voice, about 100 MB that a real box does not hold.
"""

import argparse
from contextlib import closing
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import soundfile

from isla_voice.engines import factory
from isla_voice.frontends.box.log import Log
from isla_voice.frontends.box.standby import Standby
from isla_voice.frontends.hosting import lay_table
from isla_voice.packs.loading import load_pack
from isla_voice.settings import Settings
from isla_voice.simulator.crew import Crew, follow
from isla_voice.simulator.room import Conditions
from isla_voice.simulator.simulation import Simulation
from isla_voice.simulator.voices import utter
from isla_voice.sound.loudness import normalised
from isla_voice.table import Request, Venue

WAKE = "Ahoy, Captain!"
SETTINGS = {"narration": "brief", "speed": 2.0}  # To keep the run short.
SPEAKERS = 5
TALK = 60  # Seconds in each round.


def megabytes():
    me = psutil.Process()
    return sum(process.memory_info().rss for process in (me, *me.children(recursive=True))) / 1e6


def wait(room, until):
    while room.now < until:
        room.tick()


def play(room, box, speak, events):
    for speaker in range(SPEAKERS):
        wait(room, room.now + 2)
        if not box.asleep:
            break
        wait(room, room.now + speak(WAKE, speaker))
    assert not box.asleep, "The box never woke"
    crew = Crew(box.pack, speak)
    with closing(follow(events)) as news:
        room.sail(crew, news)
    while not box.asleep:
        room.tick()
    return crew.results[0]


def soak(home, talk, hours, voyages):
    request = Request(Venue.BOX, SETTINGS)
    events = home / "events"
    with (
        closing(factory.voice_for(Settings(), "en")) as voice,
        closing(Log(home)) as log,
        closing(
            Standby(partial(lay_table, request, home, events), load_pack(), lambda line: None)
        ) as box,
        Simulation(box, log.perform, Conditions()) as room,
    ):
        render = cache(partial(utter, voice))

        def speak(text, speaker):
            return room.say(render(text, speaker % SPEAKERS))

        for voyage in range(1, voyages + 1):
            result = play(room, box, speak, events)
            quiet_from = room.now + TALK
            while room.now < quiet_from:
                speech, _ = soundfile.read(next(talk), dtype="float32")
                wait(room, room.now + room.say(normalised(speech)))
            wait(room, voyage * hours * 3600 / voyages)
            assert box.asleep, "Talk woke the box"
            yield room.now / 3600, result, megabytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("talk", type=Path, help="a folder of FLAC recordings of talk, at 16 kHz")
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--voyages", type=int, default=20)
    flags = parser.parse_args()
    talk = cycle(sorted(flags.talk.glob("*.flac")))
    sizes = []
    print("| Hours | Voyage | Resident MB |\n|---|---|---|")
    with TemporaryDirectory() as home:
        for hours, result, size in soak(Path(home), talk, flags.hours, flags.voyages):
            print(f"| {hours:.1f} | {result} | {size:.0f} |", flush=True)
            sizes.append(size)
    last, most = sizes[-1] / sizes[0] - 1, max(sizes) / sizes[0] - 1
    print(f"\nAgainst the first round: {last:+.1%} at the end, and {most:+.1%} at the most.")


if __name__ == "__main__":
    main()
