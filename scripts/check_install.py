"""Install the game outside the checkout, as a stranger would, and play `isla demo` there.

With no arguments, it tries a wheel, an sdist and a git URL, each with pip and with `uv tool`.
The git URL installs what is committed. It needs uv, and the models that `scripts/test` fetches.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "requirements" / "play.txt"
BIN = "Scripts" if os.name == "nt" else "bin"
DEMO = "--seed 1 --level easy --narration brief --speed 2 --out demo.wav --events events"
SHIPPED = ("isla_voice/**/*.py", "content/**/*.toml", "audio/*.*", "models/catalogue.toml")
# Loads each command and each language, then records the cannon and a call in the Captain's voice.
RECORD_A_CALL = """
import importlib, numpy, soundfile
import isla_voice.frontends.voice
from isla_voice.cli.main import COMMANDS
from isla_voice.engines.factory import voice_for
from isla_voice.packs.loading import load_pack
from isla_voice.realtime.clips import effect
from isla_voice.sound.samples import SPEAKING_RATE
from isla_voice.settings import Settings

for command in COMMANDS:
    importlib.import_module(f"isla_voice.cli.{command}")
cannon = [effect(load_pack(language), "cannon") for language in load_pack().languages][0]
assert cannon.any()
call = numpy.pad(voice_for(Settings(), "en").render("We are under attack!"), SPEAKING_RATE)
soundfile.write("call.wav", numpy.concatenate([cannon, call]), SPEAKING_RATE)
"""


def run(*command: str | Path, folder: Path, **variables: Path) -> bytes:
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    environment.pop("PYTHONPATH", None)  # It could lead back to the checkout.
    return subprocess.check_output(command, cwd=folder, env=environment)


def wheel(folder: Path) -> str:
    run("uv", "build", "--quiet", "--wheel", "--out-dir", folder, ROOT, folder=folder)
    (built,) = folder.glob("*.whl")
    with zipfile.ZipFile(built) as archive:
        packed = {name.removeprefix("isla_voice/data/") for name in archive.namelist()}
    wanted = {path.relative_to(ROOT).as_posix() for glob in SHIPPED for path in ROOT.glob(glob)}
    if missing := wanted - packed:
        sys.exit(f"The wheel lacks {', '.join(sorted(missing))}.")
    return str(built)


def sdist(folder: Path) -> str:
    run("uv", "build", "--quiet", "--sdist", "--out-dir", folder, ROOT, folder=folder)
    return str(next(folder.glob("*.tar.gz")))


def git(_: Path) -> str:
    return f"git+{ROOT.as_uri()}"


def pip(source: str, folder: Path) -> Path:
    home = folder / "installed"
    run(sys.executable, "-m", "venv", home, folder=folder)
    run(home / BIN / "pip", "install", "--quiet", "--constraint", LOCK, source, folder=folder)
    return home / BIN / "isla"


def uv(source: str, folder: Path) -> Path:
    run(
        *("uv", "tool", "install", "--quiet", "--python", sys.executable),
        *("--constraints", LOCK.as_uri(), source),
        folder=folder,
        UV_TOOL_DIR=folder / "installed",
        UV_TOOL_BIN_DIR=folder / BIN,
    )
    return folder / BIN / "isla"


WAYS = {
    f"{build.__name__}-{install.__name__}": (build, install)
    for build in (wheel, sdist, git)
    for install in (pip, uv)
}


def play_the_demo(isla: Path, folder: Path) -> str:
    run(isla, "demo", *DEMO.split(), folder=folder, ISLA_HOME=folder / "home")
    events = [json.loads(line) for line in (folder / "events").read_text("utf-8").splitlines()]
    results = [event["result"] for event in events if event["event"] == "end"]
    if not results or "abandoned" in results:
        sys.exit("The demo did not finish a voyage.")
    return f"the demo ended: {results[0]}"


def speak_and_hear(isla: Path, folder: Path) -> str:
    python = next((folder / "installed").rglob("pyvenv.cfg")).parent / BIN / "python"
    run(python, "-c", RECORD_A_CALL, folder=folder)
    words = ("hear", "--language", "en", "call.wav")
    heard = json.loads(run(isla, *words, folder=folder, ISLA_HOME=folder / "home"))
    if heard["intents"] != ["under_attack"]:
        sys.exit(f"The game did not understand its own call: {heard}")
    return "it spoke a call and understood it"


def check(way: str, folder: Path, quick: bool) -> None:
    build, install = WAYS[way]
    isla = install(build(folder), folder)
    files = (path for path in (folder / "installed").rglob("*") if not path.is_symlink())
    megabytes = sum(path.stat().st_size for path in files if path.is_file()) / 1e6
    print(f"{way}: {megabytes:.0f} MB installed", end=", ", flush=True)
    print("and", (speak_and_hear if quick else play_the_demo)(isla, folder), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=WAYS, help="try just this way")
    parser.add_argument("--quick", action="store_true", help="speak and hear one call, no demo")
    flags = parser.parse_args()
    for way in [flags.only] if flags.only else WAYS:
        with tempfile.TemporaryDirectory() as folder:
            check(way, Path(folder), flags.quick)


if __name__ == "__main__":
    main()
