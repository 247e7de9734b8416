"""Every speaker in the house, each with a folder of its own."""

import hashlib
import re
import shutil
import sys
from dataclasses import replace

from isla_voice.faults import Fault
from isla_voice.frontends.assist.speaker import Answer, Speaker, last_heard
from isla_voice.language.loading import languages_of, load_pack
from isla_voice.language.wording import describe
from isla_voice.table import Request

MOST_SPEAKERS = 100
_NAME_LENGTH = 32


class House:
    """`request.home` holds the speakers' folders. Its language serves whoever names none."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.languages = languages_of(request.pack)
        for language in self.languages:
            load_pack(language, request.pack)  # So that a broken pack is met now, not mid-voyage.
        kept = sorted(request.home.glob("[0-9a-f]" * _NAME_LENGTH), key=last_heard)
        # The longest silent comes first. None is a speaker that is only on disk.
        self._speakers: dict[str, Speaker | None] = dict.fromkeys(folder.name for folder in kept)

    def answer(self, speaker_id: str, text: str, language_tag: str) -> Answer:
        name = hashlib.sha256(speaker_id.encode(errors="replace")).hexdigest()[:_NAME_LENGTH]
        language = self._language(language_tag)
        try:
            return self._speaker(name).answer(text, language)
        except Exception as error:  # One speaker's trouble must not stop the others' voyages.
            self._close(name)
            cause = f"{type(error).__name__}: {error}"
            fault = error if isinstance(error, Fault) else Fault("unexpected_fault", cause=cause)
            words = describe(load_pack(language, self._request.pack), fault)
            print(words, file=sys.stderr, flush=True)
            return Answer(words, keep_listening=False)

    def close(self) -> None:
        for name in self._speakers:
            self._close(name)

    def _language(self, tag: str) -> str:
        wishes = (re.split("[-_]", tag)[0].lower(), self._request.system_language, "en")
        return next((wish for wish in wishes if wish in self.languages), self.languages[0])

    def _speaker(self, name: str) -> Speaker:
        speaker = self._speakers.pop(name, None)
        while len(self._speakers) >= MOST_SPEAKERS:
            self._forget(next(iter(self._speakers)))
        speaker = speaker or Speaker(replace(self._request, home=self._request.home / name))
        self._speakers[name] = speaker
        return speaker

    def _close(self, name: str) -> None:
        if speaker := self._speakers.get(name):
            speaker.close()
            self._speakers[name] = None

    def _forget(self, name: str) -> None:
        self._close(name)
        del self._speakers[name]
        shutil.rmtree(self._request.home / name, ignore_errors=True)
