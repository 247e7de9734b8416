"""What a sitting and the sound check share: the page, its devices and the work under way."""

import asyncio
import json
import traceback
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from isla_voice.frontends.browser.ports import Devices, Page

if TYPE_CHECKING:  # Play by buttons starts before numpy has been downloaded.
    from isla_voice.frontends.browser.hearing import Hearing


class Context:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.devices = Devices()
        self.hearing: Hearing | None = None
        self.hearing_failed = False
        self._shown: dict[str, object] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def microphone(self) -> str:
        """It is "off", "loading" or "ready"."""
        if self.hearing_failed or self.devices.microphone not in ("starting", "on", "closed"):
            return "off"
        return "ready" if self.hearing and self.devices.microphone != "starting" else "loading"

    def show(self, **view: object) -> None:
        """Send the page whatever has changed."""
        if changes := {name: it for name, it in view.items() if self._shown.get(name, ...) != it}:
            self._shown |= changes
            self.page.show(json.dumps(changes))

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            traceback.print_exception(error)
            self.page.trouble("crashed", True)
