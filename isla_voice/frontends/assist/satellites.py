"""Every satellite in the house. They share its logbook, and each has its own settings."""

import hashlib
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from isla_voice.awaiting import run_blocking
from isla_voice.frontends.assist.satellite import Answer, Satellite
from isla_voice.frontends.hosting import SPEAKERS
from isla_voice.language.choice import best_language
from isla_voice.language.wording import describe, word
from isla_voice.packs.loading import languages_of, load_pack
from isla_voice.settings import language_code
from isla_voice.storage.file_store import FileStore
from isla_voice.storage.transfer import gather
from isla_voice.table import Request

MOST_SATELLITES = 100  # In memory. One that is put away carries on from its bookmark.
IDLE = 60.0  # Seconds. Then it is put away, so that its crew can go on in another room.
MOST_KNOWN = 1000  # On disk. Whoever can reach the port can make up a new one.
# A turn mostly waits for the disk, so turns run on threads. All of one satellite's work goes to
# the same worker, in order, so nothing needs a lock.
WORKERS = 32
_NAME_LENGTH = 32


class Satellites:
    """The request's language serves whoever names none."""

    def __init__(self, request: Request, home: Path) -> None:
        self._request, self._home = request, home
        self.languages = languages_of(request.pack)
        for language in self.languages:
            load_pack(language, request.pack)  # So that a broken pack is met now, not mid-voyage.
        for fault in run_blocking(gather(FileStore(home), home)):
            print(describe(load_pack("en"), fault), file=sys.stderr)
        self._known = {folder.name for folder in home.glob(f"{SPEAKERS}/*/")}
        self._workers = [ThreadPoolExecutor(max_workers=1) for _ in range(WORKERS)]
        self._satellites: dict[str, Satellite] = {}  # The longest silent comes first.

    def answer(self, satellite_id: str, text: str, language_tag: str) -> Future[Answer]:
        name = hashlib.sha256(satellite_id.encode(errors="replace")).hexdigest()[:_NAME_LENGTH]
        if name not in self._known and len(self._known) >= MOST_KNOWN:
            pack = load_pack(self._language(language_tag), self._request.pack)
            refusal = Answer(word(pack, "serve_too_many", limit=MOST_KNOWN), keep_listening=False)
            return self._worker(name).submit(lambda: refusal)
        self._known.add(name)
        known = self._satellites.pop(name, None)
        satellite = self._satellites[name] = known or self._satellite(name)
        satellite.asked_at = now = time.monotonic()
        for key, other in [*self._satellites.items()]:
            if len(self._satellites) > MOST_SATELLITES or now - other.asked_at > IDLE:
                self._worker(key).submit(self._satellites.pop(key).close)
        return self._worker(name).submit(satellite.answer, text, self._language(language_tag))

    def close(self) -> None:
        for name, satellite in self._satellites.items():
            self._worker(name).submit(satellite.close)
        for worker in self._workers:
            worker.shutdown()

    def _satellite(self, name: str) -> Satellite:
        return Satellite(replace(self._request, place=name), self._home)

    def _worker(self, name: str) -> ThreadPoolExecutor:
        return self._workers[int(name, 16) % WORKERS]

    def _language(self, tag: str) -> str:
        wishes = (language_code(tag), self._request.system_language)
        return best_language(wishes, self.languages)
