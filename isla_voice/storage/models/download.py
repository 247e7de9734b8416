"""Fetches one file over a connection that may be slow, cut or lying."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import requests

from isla_voice.faults import Fault
from isla_voice.storage.models.catalogue import Download
from isla_voice.storage.models.checksums import matches

_CHUNK = 64 * 1024
_WORTH_RETRYING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


@dataclass(frozen=True)
class Downloader:
    timeout: float = 30.0  # Seconds without a byte.
    pauses: tuple[float, ...] = (1.0, 2.0, 4.0)  # Before each new try, while none gets further.

    def fetch(self, download: Download, file: Path, progress: Callable[[int], None]) -> None:
        """Make `file` the checked whole, carrying on from whatever it holds already."""
        resumed = _size(file) > 0
        self._complete(download, file, progress)
        if matches(file, download):
            return
        file.unlink()
        if not resumed:
            raise Fault("download_corrupt", host=_host(download))
        self.fetch(download, file, progress)  # The part kept from last time may be the bad one.

    def _complete(self, download: Download, file: Path, progress: Callable[[int], None]) -> None:
        pauses, furthest = list(self.pauses), _size(file)
        while _size(file) < download.size:
            try:
                self._carry_on(download, file, progress)
                return
            except requests.RequestException as error:
                if _size(file) > furthest:
                    pauses, furthest = list(self.pauses), _size(file)
                if not pauses:
                    raise Fault("download_failed", host=_host(download)) from error
                time.sleep(pauses.pop(0))

    def _carry_on(self, download: Download, file: Path, progress: Callable[[int], None]) -> None:
        headers = {"Accept-Encoding": "identity"}
        if start := _size(file):
            headers["Range"] = f"bytes={start}-"
        with requests.get(download.url, headers=headers, stream=True, timeout=self.timeout) as got:
            _check(got, download)
            with file.open("ab" if got.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as out:
                for chunk in got.iter_content(_CHUNK):
                    out.write(chunk)
                    if out.tell() > download.size:  # It would never match, and may never end.
                        return
                    progress(out.tell())


def _check(answer: requests.Response, download: Download) -> None:
    status = answer.status_code
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in _WORTH_RETRYING:
        answer.raise_for_status()
    if not answer.ok:
        raise Fault("download_refused", host=_host(download), status=status)
    if answer.headers.get("Content-Type", "").startswith("text/html"):
        raise Fault("download_was_page", host=_host(download))


def _size(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def _host(download: Download) -> str:
    return urlsplit(download.url).netloc
