"""Runs in the page's Python, and hears a clip as `benchmarks.hearing.listeners.Game` does."""

import gc
import json
from base64 import b64decode
from functools import cache

import numpy as np

from isla_voice.frontends.browser.hearing import Hearing
from isla_voice.hearing.listener import prompt_for
from isla_voice.language.phrasebook import Phrasebook
from isla_voice.messages import Command
from isla_voice.packs.loading import load_pack

(hearing,) = (it for it in gc.get_objects() if type(it) is Hearing)


@cache
def phrasebook(language, phrases, decides):
    pack = load_pack(language)
    if decides:
        return Phrasebook.of(pack, {"keep": phrases[:1], "discard": phrases[1:2]})
    return Phrasebook.listing(phrases, pack.manners) if phrases else Phrasebook.of(pack)


async def hear(facts, sound):
    clip = json.loads(facts)
    book = phrasebook(clip["language"], tuple(clip["phrases"]), clip["decides"])
    listener = hearing.listener(book, inline=True)
    prompt = prompt_for(clip["expect"] or book.intents, bool(clip["expect"] or clip["phrases"]))
    hearing.expect(clip["language"], book, prompt)  # So that Whisper guesses, as it does in play.
    listener.expect(prompt)
    heard = await listener.hear(np.frombuffer(b64decode(sound), "<f4")) + await listener.finish()
    return json.dumps([it.verdict.intent for it in heard if isinstance(it.verdict, Command)])
