"""The real `isla play`, in a process of its own, driven through its keys and its event file."""

import json
import subprocess
import sys
import time
from contextlib import suppress

ISLA = (sys.executable, "-m", "isla_voice")
PATIENCE = 60
# Ends the program if Python so much as makes a network socket or looks up a name.
WITH_NO_NETWORK = """
import os, socket, sys
def forbid(event, details):
    internet = event == "socket.__new__" and details[1] != socket.AF_UNIX
    if internet or event in ("socket.getaddrinfo", "socket.gethostbyname"):
        print("NETWORK", event, details, flush=True)
        os._exit(70)
from isla_voice.cli.main import main
sys.addaudithook(forbid)
sys.exit(main())
"""


def isla(*arguments, typed=b"", **options):
    done = subprocess.run(
        [*ISLA, *map(str, arguments)], input=typed, capture_output=True, timeout=PATIENCE, **options
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


class TypedGame:
    def __init__(self, folder, *flags, card=(), **options):
        self._events = folder / f"events-{time.monotonic_ns()}.jsonl"
        self._screen = self._events.with_suffix(".txt")
        self._card = card
        with self._screen.open("wb") as screen:
            command = [*ISLA, "play", "--events", self._events, *map(str, flags)]
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=screen, stderr=screen, bufsize=0, **options
            )

    def __enter__(self):
        self.wait_for(lambda: self.logged("prompt"))
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    @property
    def screen(self):
        return self._screen.read_text(encoding="utf-8")

    @property
    def events(self):
        with suppress(FileNotFoundError):
            return [json.loads(line) for line in self._events.read_bytes().split(b"\n")[:-1]]
        return []

    @property
    def kind(self):
        return self.logged("prompt")[-1]["kind"]

    @property
    def card(self):
        return self.logged("card")[-1]["elements"] if self.logged("card") else self._card

    def logged(self, name):
        return [event for event in self.events if event["event"] == name]

    def send(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def type(self, *lines):
        """Returns what the game said in answer to the last line."""
        for line in lines:
            prompts, said = len(self.logged("prompt")), len(self.logged("said"))
            self.send(line)
            self.wait_for(lambda asked=prompts: len(self.logged("prompt")) > asked)
        return " ".join(event["text"] for event in self.logged("said")[said:])

    def right_move(self):
        token = (self.logged("token") or [{}])[-1]
        return {
            "setup": "just play",
            "ready": "ready",
            "call": "we are under attack" if token.get("skulls") else "island in sight",
            "decide": "keep it" if token.get("element") in self.card else "throw it back",
            "fire": "fire",
            "land": "land ho",
            "again": "yes",
        }[self.kind]

    def play_until(self, kind):
        while self.kind != kind:
            self.type(self.right_move())

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            ended = self.process.poll() is not None
            assert condition() or (not ended and time.monotonic() < deadline), self.screen
            time.sleep(0.003)
