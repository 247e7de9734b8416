"""A web server on loopback that hands out models, as badly as it is told to."""

import io
import ssl
import threading
import zipfile
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from isla_voice.storage.models.catalogue import Listing


class ModelHost(ThreadingHTTPServer):
    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.scheme = "https" if certificate else "http"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.retry_after = "0"
        self.files = {}
        self.mishaps = []  # Names of `_Handler`'s methods: one answers each of the next requests.
        self.starts = []  # The byte that each request asked to start from.
        self.closing = threading.Event()

    def offer(self, name, kind, files, language="en"):
        self.files |= files
        downloads = [
            {"path": file, "size": len(body), "checksum": f"sha256:{sha256(body).hexdigest()}"}
            for file, body in files.items()
        ]
        source = f"{self.scheme}://127.0.0.1:{self.server_port}"
        return Listing(
            name=name, kind=kind, language=language, licence="CC0", source=source, files=downloads
        )

    def handle_error(self, request, client_address):
        """Clients hang up on purpose here."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-")[len("bytes=") : -1])
        self.server.starts.append(start)
        answer = self.server.mishaps.pop(0) if self.server.mishaps else "whole"
        getattr(self, answer)(self.server.files[self.path[1:]], start)

    def whole(self, body, start):
        self._send(206 if start else 200, body[start:])

    def cut(self, body, start):
        self._send(206 if start else 200, body[start:], only=len(body) // 8)

    def stall(self, body, start):
        self.server.closing.wait(10)

    def from_the_top(self, body, start):
        self._send(200, body)

    def altered(self, body, start):
        self.whole(body[::-1], start)

    def swollen(self, body, start):
        self._send(200, body * 10)

    def sign_in_page(self, body, start):
        self._send(200, b"<!doctype html><title>Sign in</title>", kind="text/html; charset=utf-8")

    def busy(self, body, start):
        self._send(503, b"<h1>Busy</h1>", kind="text/html")

    def rationed(self, body, start):
        self._send(429, b"<h1>Slow down</h1>", kind="text/html")

    def gone(self, body, start):
        self._send(404, b"<h1>Not found</h1>", kind="text/html")

    def _send(self, status, body, kind="application/octet-stream", only=None):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        if status in (429, 503):
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()
        self.wfile.write(body[:only])

    def log_message(self, *_):
        """Keeps the tests' output clean."""


@contextmanager
def model_host(certificate=None):
    with ModelHost(certificate) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,)).start()
        try:
            yield host
        finally:
            host.closing.set()
            host.shutdown()


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, body in files.items():
            opened.writestr(name, body)
    return archive.getvalue()
