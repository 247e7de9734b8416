"""Plays one voyage through Home Assistant's own Wyoming integration.

Home Assistant needs a Python of its own. docs/home-assistant.md says how to make one.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from tests.support.assist import MOST_TURNS, Crew, serving

RELAY = Path(__file__).with_name("relay.py")


def play(relay, crew):
    for _ in range(MOST_TURNS):
        print("Crew:", crew.words())
        print(crew.words(), file=relay.stdin, flush=True)
        output = json.loads(relay.stdout.readline())
        assert output["response"]["response_type"] == "action_done", output
        assert output["continue_conversation"], output
        crew.hear(output["response"]["speech"]["plain"]["speech"])
        print("Game:", crew.replies[-1])
        if crew.ending:
            return
    raise SystemExit("The voyage never ended.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python that Home Assistant is installed in")
    parser.add_argument("--language", default="en")
    flags = parser.parse_args()
    crew, pipe = Crew(flags.language), subprocess.PIPE
    with tempfile.TemporaryDirectory() as home, serving(home) as server:
        command = [flags.python, RELAY, str(server.port), flags.language]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as relay:
            if not (version := relay.stdout.readline().strip()):
                raise SystemExit("Home Assistant did not start.")
            play(relay, crew)
    print(f"Home Assistant {version}: {crew.ending} after {len(crew.replies)} turns.")


if __name__ == "__main__":
    main()
