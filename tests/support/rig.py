"""A private PulseAudio server, whose null sinks are a real speaker, microphone and earbud."""

import os
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import numpy as np

from isla_voice.simulator.crew import follow
from isla_voice.sound.samples import HEARING_RATE

PATIENCE = 90  # Seconds. Only a failure waits this long, so it can allow for a loaded machine.
MOST_REPEATS = 1

_RAW = ("--raw", "--format=float32le", "--channels=1", f"--rate={HEARING_RATE}")
_BLOCK = HEARING_RATE // 100
# No real microphone gives digital silence, or is centred on zero.
_HISS = np.random.default_rng(0).normal(0.002, 0.001, 7 * HEARING_RATE).astype("<f4").tobytes()
_ALSA = """pcm.default { type pulse }
pcm.galley { type pulse }
pcm.seashell { type pulse device earbud }
"""


def wait_for(condition, what="it", patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.01)
    return found


def _keep_hissing(pipe):
    with suppress(OSError, ValueError):
        while True:
            pipe.write(_HISS)


class Rig:
    """Programs that are given `environment` find this server, and no other sound device."""

    def __init__(self):
        self._exits = ExitStack()
        # A socket's path must be short, which pytest's own folders are not.
        self.folder = Path(self._exits.enter_context(tempfile.TemporaryDirectory(prefix="rig")))
        (self.folder / "alsa.conf").write_text(_ALSA)
        self.environment = {
            "PULSE_SERVER": f"unix:{self.folder}/socket",
            "PULSE_RUNTIME_PATH": str(self.folder),
            "PULSE_STATE_PATH": str(self.folder),
            "PULSE_COOKIE": str(self.folder / "cookie"),
            "ALSA_CONFIG_PATH": str(self.folder / "alsa.conf"),
        }
        self._server = None

    def __enter__(self):
        with self._exits:
            self.start()
            self._exits = self._exits.pop_all()
        return self

    def __exit__(self, *_):
        self._exits.close()

    def start(self, rate=48_000):
        sink = f"load-module module-null-sink rate={rate} channels=1 norewinds=1 sink_name="
        script = self.folder / "server.pa"
        script.write_text(
            f"{sink}speaker\n{sink}mic\n"
            "set-default-sink speaker\nset-default-source mic.monitor\n"
            "load-module module-native-protocol-unix auth-anonymous=1 "
            f"socket={self.folder}/socket\n"
        )
        options = ("--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no")
        self._server = self.spawn("pulseaudio", "-nF", script, *options, stderr=subprocess.DEVNULL)
        wait_for(lambda: self._pactl("info").returncode == 0, "PulseAudio to start")
        options = ("-d", "mic", "--latency-msec=1000", *_RAW)
        hiss = self.spawn(
            "pacat", *options, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0
        )
        threading.Thread(target=_keep_hissing, args=(hiss.stdin,), daemon=True).start()

    def stop(self):
        self._server.kill()
        self._server.wait()

    def unplug(self, device):
        """The "speaker" or the "mic" stops dead, as Bluetooth does when it goes out of range."""
        self._pactl("suspend-sink", device, "1").check_returncode()

    def plug(self, device):
        self._pactl("suspend-sink", device, "0").check_returncode()

    def connect_earbud(self):
        """Returns how to disconnect it. The sink then vanishes, as a Bluetooth one does."""
        named = ("sink_name=earbud", "sink_properties=device.description=Pearl-Buds")
        loaded = self._pactl("load-module", "module-null-sink", "channels=1", "norewinds=1", *named)
        return lambda: self._pactl("unload-module", loaded.stdout.strip()).check_returncode()

    def is_playing(self, device):
        sinks = self._pactl("list", "short", "sinks").stdout.decode().splitlines()
        return any(f"\t{device}\t" in sink and sink.endswith("RUNNING") for sink in sinks)

    def make_default(self, device):
        self._pactl("set-default-sink", device).check_returncode()

    def echo(self):
        """From now on the microphone hears the speaker."""
        route = ("source=speaker.monitor", "sink=mic", "latency_msec=60", "adjust_time=0")
        self._pactl("load-module", "module-loopback", *route).check_returncode()

    def say(self, speech):
        """Start speaking into the microphone. Returns the seconds that it will take."""
        with tempfile.TemporaryFile() as sound:
            sound.write(np.pad(speech, HEARING_RATE // 10).astype("<f4").tobytes())
            sound.seek(0)
            self.spawn("pacat", "-d", "mic", "--latency-msec=100", *_RAW, stdin=sound)
        return len(speech) / HEARING_RATE + 0.2

    def tap(self, device):
        """A list that grows by (time, samples) for each 10 ms that passes through a device."""
        options = ("-d", f"{device}.monitor", "--latency-msec=10", *_RAW)
        pipe = self.spawn("parec", *options, stdout=subprocess.PIPE).stdout
        blocks = []

        def gather():
            while len(block := pipe.read(4 * _BLOCK)) == 4 * _BLOCK:
                blocks.append((time.monotonic(), np.frombuffer(block, "<f4")))

        threading.Thread(target=gather, daemon=True).start()
        wait_for(lambda: blocks, "the tap to open")
        return blocks

    def spawn(self, *command, environment=(), **options):
        variables = os.environ | self.environment | dict(environment)
        process = self._exits.enter_context(subprocess.Popen(command, env=variables, **options))
        self._exits.callback(process.kill)
        return process

    def _pactl(self, *words):
        variables = os.environ | self.environment
        return subprocess.run(["pactl", *words], env=variables, capture_output=True, timeout=30)


class Program:
    """The real `isla` on a rig, with its keyboard, its screen and its events."""

    def __init__(self, rig, *words, launcher=("-m", "isla_voice"), environment=()):
        folder = Path(tempfile.mkdtemp(dir=rig.folder))
        self.events = []
        self.repeats = 0  # Attempts that the game missed.
        self._screen, log = folder / "screen", folder / "events"
        log.touch()
        self._news = follow(log)
        logging = ("--events", log) if words[0] in ("play", "box") else ()
        with self._screen.open("wb") as screen:
            self.process = rig.spawn(
                *(sys.executable, *launcher, *words, *logging),
                environment={"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", **dict(environment)},
                stdin=subprocess.PIPE,
                stdout=screen,
                stderr=subprocess.STDOUT,
                bufsize=0,
            )

    @property
    def screen(self):
        return self._screen.read_text("utf-8")

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def until(self, event=None, patience=PATIENCE, **fields):
        """Wait for the next such event, passing over those before it. By default, any will do."""
        wanted = ({"event": event, **fields} if event else fields).items()

        def arrived():
            self.events += next(self._news)
            while self.events:
                if (latest := self.events.pop(0)).items() >= wanted:
                    return latest
            assert self.process.poll() is None, f"The game has closed:\n{self.screen}"
            return None

        return wait_for(arrived, f"{event} {fields}", patience)

    def take_events(self):
        """Those that have not been waited for."""
        taken, self.events = self.events + next(self._news), []
        return taken

    def insist(self, attempt, answered):
        """Return `answered(patience)`. A whole sitting may repeat MOST_REPEATS attempts."""
        while self.repeats <= MOST_REPEATS:
            attempt()
            with suppress(AssertionError):
                return answered(patience=12)
            self.repeats += 1
            warnings.warn(f"The game missed attempt {self.repeats}", stacklevel=2)
        raise AssertionError(f"The game missed {self.repeats} attempts:\n{self.screen}")

    def answer_to(self, attempt):
        """The intent that the game acts on."""
        return self.insist(attempt, partial(self.until, "heard"))["intent"]

    def until_shown(self, text):
        """The screen may wrap its lines, so spacing does not count."""
        wait_for(lambda: " ".join(text.split()) in " ".join(self.screen.split()), repr(text))

    def sail(self, crew, until=lambda: False):
        deadline = time.monotonic() + 600
        while not (crew.done or until()):
            assert self.process.poll() is None, f"The game has closed:\n{self.screen}"
            assert time.monotonic() < deadline, f"The voyage never ended:\n{self.screen}"
            for event in next(self._news):
                crew.notice(event, time.monotonic())
            crew.act(time.monotonic())
            time.sleep(0.01)
