"""Fetches a model's files over a connection that may be slow, cut or lying."""

import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
import truststore
from requests.adapters import HTTPAdapter
from requests.utils import get_environ_proxies, select_proxy
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from isla_voice.faults import Fault
from isla_voice.storage.models.catalogue import Download, Listing
from isla_voice.storage.models.installed import digest

_CHUNK = 64 * 1024
_WORTH_RETRYING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
_LONGEST_PAUSE = 30  # Seconds. If a server asks for more, the player is told to try later.


@dataclass(frozen=True)
class Downloader:
    listing: Listing
    folder: Path
    progress: Callable[[float], None]  # Told how much has arrived, from 0 to 1.
    timeout: float = 30.0  # Seconds without a byte.
    pauses: tuple[float, ...] = (1.0, 2.0, 4.0)  # Before each new try, while none gets further.

    def fetch(self) -> None:
        """Make each file the checked whole, carrying on from whatever it holds already."""
        self.folder.mkdir(exist_ok=True)
        for file in self.listing.files:
            algorithm, _, expected = file.checksum.partition(":")
            while True:
                resumed = self._complete(file)
                if digest(self.folder / file.name, algorithm) == expected:
                    break
                (self.folder / file.name).unlink()
                if not resumed:  # Or else the part kept from last time may be the bad one.
                    raise self._fault("download_corrupt")

    def _complete(self, file: Download) -> bool:
        """Returns whether some of it was there already."""
        pauses = list(self.pauses)
        kept = furthest = self._size(file)
        while self._size(file) < file.size:
            try:
                self._carry_on(file)
                break
            except (requests.RequestException, ValueError) as error:  # Or a proxy's bad address.
                if self._size(file) > furthest:
                    pauses, furthest = list(self.pauses), self._size(file)
                asked = _retry_after(error)
                if not pauses or asked > _LONGEST_PAUSE:
                    raise self._fault(_cause(error, self.listing.source)) from error
                time.sleep(max(pauses.pop(0), asked))
        return kept > 0

    def _carry_on(self, file: Download) -> None:
        url, headers = f"{self.listing.source}/{file.path}", {"Accept-Encoding": "identity"}
        if start := self._size(file):
            headers["Range"] = f"bytes={start}-"
        others = sum(map(self._size, self.listing.files)) - start
        with requests.Session() as session:
            session.mount("https://", _SystemCertificates())
            got = session.get(url, headers=headers, stream=True, timeout=self.timeout)
            with got, (self.folder / file.name).open(self._mode(got)) as out:
                for chunk in got.iter_content(_CHUNK):
                    out.write(chunk)
                    if out.tell() > file.size:  # It would never match, and may never end.
                        return
                    self.progress((others + out.tell()) / self.listing.size)

    def _mode(self, answer: requests.Response) -> str:
        """Whether an answer adds to the file or replaces it. One that is no file is an error."""
        status = answer.status_code
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in _WORTH_RETRYING:
            answer.raise_for_status()
        if not answer.ok:
            raise self._fault("download_refused", status=status)
        if answer.headers.get("Content-Type", "").startswith("text/html"):
            raise self._fault("download_was_page")
        return "ab" if status == HTTPStatus.PARTIAL_CONTENT else "wb"

    def _size(self, file: Download) -> int:
        return path.stat().st_size if (path := self.folder / file.name).exists() else 0

    def _fault(self, line: str, **details: object) -> Fault:
        return Fault(line, host=urlsplit(self.listing.source).netloc, **details)


class _SystemCertificates(HTTPAdapter):
    """Also trusts what the system does, such as a school's filter or a virus scanner."""

    def build_connection_pool_key_attributes(self, *request: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*request, **options)
        return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def _retry_after(error: Exception) -> float:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        with suppress(InvalidHeader):
            return Retry().parse_retry_after(error.response.headers.get("Retry-After", "0"))
    return 0


def _cause(error: Exception, url: str) -> str:
    if isinstance(error, requests.HTTPError):
        return "download_busy"
    if ssl.SSLCertVerificationError.__name__ in str(error):  # It is wrapped three deep.
        return "download_untrusted"
    proxy = select_proxy(url, get_environ_proxies(url))
    return "download_proxy_failed" if proxy else "download_failed"
