"""Print what the game would have understood in some recordings."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from isla_voice.awaiting import run_blocking
from isla_voice.cli.options import add_flags, chosen_pack, chosen_settings
from isla_voice.engines.audio_file import read_recording
from isla_voice.engines.factory import fetch_defaults, recogniser_for
from isla_voice.engines.listening import open_listener
from isla_voice.faults import Fault, Misuse
from isla_voice.hearing.listener import Listener, prompt_for
from isla_voice.language import wording
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command
from isla_voice.settings import SYSTEM_VOICE
from isla_voice.storage.phrase_file import read_phrases


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="WAV, FLAC, Ogg, Opus, MP3, AIFF")
    add_flags(parser, "language", "pack", "recogniser")
    only = parser.add_mutually_exclusive_group()
    only.add_argument(
        "--expect", metavar="INTENTS", help="listen only for these intents, such as keep,discard"
    )
    only.add_argument(
        "--phrases", type=Path, metavar="FILE", help="listen only for these phrases, one a line"
    )
    parser.epilog = """examples:
  isla hear call.wav
  isla hear --expect keep,discard debate.flac
  isla hear --language fr --phrases ideas.txt one.ogg two.ogg"""


def run(flags: Namespace) -> int:
    settings = chosen_settings(flags).but(voice=SYSTEM_VOICE)
    pack = chosen_pack(flags, settings)
    if flags.phrases:
        phrasebook = Phrasebook.listing(read_phrases(flags.phrases), pack.manners)
    else:
        phrasebook = Phrasebook.of(pack, settings.words)
    intents = _intents(flags.expect, phrasebook)

    def warn(fault: Fault) -> None:
        print(wording.describe(pack, fault), file=sys.stderr)

    fetch_defaults(pack.language, lambda news: print(news, file=sys.stderr), settings)
    listener = open_listener(recogniser_for(settings, pack.language, warn), phrasebook)
    listener.expect(prompt_for(intents, expected=bool(flags.expect or flags.phrases)))

    status = 0
    for file in flags.files:
        try:
            report = _report(listener, Path(file))
        except Fault as fault:
            listener.reset()
            report, status = {"error": wording.describe(pack, fault)}, 1
        print(json.dumps({"file": file} | report), flush=True)
    return status


def _intents(expect: str | None, phrasebook: Phrasebook) -> list[str]:
    known = phrasebook.intents
    if expect is None:
        return list(known)
    names = expect.lower().replace(",", " ").split() or [repr(expect)]
    for name in names:
        if name not in known:
            raise Misuse("intent_unknown", name=name, intents=", ".join(known))
    return names


def _report(listener: Listener, path: Path) -> dict[str, object]:
    heard = [each for block in read_recording(path) for each in run_blocking(listener.hear(block))]
    heard += run_blocking(listener.finish())
    return {
        "intents": [each.verdict.intent for each in heard if isinstance(each.verdict, Command)],
        "text": " ".join(each.transcript for each in heard if each.transcript),
    }
