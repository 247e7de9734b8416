"""Checks packs at ten times each limit, and the worst within them, under a cap on memory and time.

Run with `python -m benchmarks.packs.limits`, on Linux.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from isla_voice.packs import formats
from tests.support.packs import make_pack, many, past_limits, story

MEGABYTES, SECONDS = 1000, 30
PROBE = """
import json, os, re, sys, time
from pathlib import Path
os.environ["OPENBLAS_NUM_THREADS"] = "1"
from tests.support.packs import check
started = time.process_time()
problems = check(Path(sys.argv[1]))
peak = int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) // 1000
print(json.dumps([problems, time.process_time() - started, peak]))
"""


def worst_within_limits():
    def filled(piece, start=""):
        return start + piece * ((formats.LARGEST_FILE - len(start)) // len(piece.encode()))

    templates = many(formats.MOST_WORDINGS, '"tale NTH {story}",')
    return {
        "a file of open quotes": {"box.toml": filled("“")},
        "a file of quotes and spaces": {"box.toml": filled(" ", "a = “")},
        "a file of quoted words": {"box.toml": filled("“a” ")},
        "a file of apostrophes": {"box.toml": filled("'a")},
        "a file of escapes": {"box.toml": filled('\\"', 'a = """')},
        "a file of accents": {"box.toml": filled("\u0315\u0300", "a")},
        "a file of unknown keys": {"box.toml": many(19_000, "aNTH=1\n")},
        "a file of tables": {"box.toml": many(2400, "[aNTH.a.a.a.a.a.a.a]\n")},
        "a pack of unknown lines": {
            f"en/lines/{file}.toml": many(formats.MOST_ENTRIES, f'line_{file}_NTH="a"\n')
            for file in range(90)
        },
        "stories that all sound alike": {
            "en/stories.toml": many(formats.MOST_STORIES, story("sNTH")),
            "en/commands.toml": f"commands.story = [{templates}]",
        },
    }


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS,) * 2)


def passes(name, files, words):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", PROBE, make_pack(Path(folder), files)]
        probe = subprocess.run(command, capture_output=True, preexec_fn=cap, check=False)
    if probe.returncode:
        print(f"| {name} | FAILED with status {probe.returncode} | | |")
        return False
    problems, seconds, megabytes = json.loads(probe.stdout)
    right = any(words in problem for problem in problems) if words is not None else not problems
    print(f"| {name} | {len(problems) if right else 'WRONG'} | {seconds:.2f} | {megabytes} |")
    return right


def main():
    print("| Pack | Problems | Processor seconds | Peak MB |\n|---|---|---|---|")
    results = [passes("baseline: one story", {"en/stories.toml": story()}, None)]
    results += [passes(f"10 times: {name}", *case) for name, case in past_limits(10).items()]
    results += [passes(name, files, "") for name, files in worst_within_limits().items()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
