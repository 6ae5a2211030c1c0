"""Serves a built site on this machine, the way a good static host would."""

import gzip
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socket import socket
from typing import Any
from urllib.parse import urlsplit

COMPRESSIBLE = {".css", ".html", ".ipynb", ".js", ".json", ".mjs", ".svg", ".wasm", ".webmanifest", ".xml"}


class SiteHandler(SimpleHTTPRequestHandler):
    """Adds gzip, validators and a sub-path to the standard file server."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "SiteServer"
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def __init__(self, request: socket, client_address: Any, server: "SiteServer") -> None:
        super().__init__(request, client_address, server, directory=str(server.folder))

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.server.prefix))

    def do_GET(self) -> None:
        address = urlsplit(self.path).path
        file = Path(self.translate_path(address + "index.html" if address.endswith("/") else address))
        if not address.startswith(self.server.prefix):
            self.send_error(HTTPStatus.NOT_FOUND)
        elif file.is_file():
            self.send_file(file)
        elif file.is_dir():
            super().do_GET()
        else:
            page = self.server.folder / "404.html"
            self.reply(HTTPStatus.NOT_FOUND, page.read_bytes() if page.is_file() else b"Not found", "text/html")

    def send_file(self, file: Path) -> None:
        stat = file.stat()
        headers = {
            "ETag": f'W/"{stat.st_mtime_ns}"',
            "Last-Modified": formatdate(stat.st_mtime, usegmt=True),
            "Cache-Control": "max-age=31536000, immutable" if "/assets/rulebook/" in self.path else "no-cache",
        }
        if self.headers["If-None-Match"] == headers["ETag"]:
            self.reply(HTTPStatus.NOT_MODIFIED, b"", self.guess_type(file), headers)
        elif file.suffix in COMPRESSIBLE and "gzip" in self.headers.get("Accept-Encoding", ""):
            body = _gzipped(file, stat.st_mtime_ns)
            self.reply(HTTPStatus.OK, body, self.guess_type(file), headers | {"Content-Encoding": "gzip"})
        else:
            self.reply(HTTPStatus.OK, file.read_bytes(), self.guess_type(file), headers)

    def reply(self, status: HTTPStatus, body: bytes, kind: str, headers: dict[str, str] | None = None) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": str(len(body)), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            # Browsers drop a download whenever the reader moves on.
            self.close_connection = True

    def log_message(self, format: str, *args: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    """Serves `folder` at `url`, on loopback only. Port 0 takes a free port; `prefix` starts and ends with a slash."""

    request_queue_size = 64

    def __init__(self, folder: Path, port: int = 0, prefix: str = "/", handler: type[SiteHandler] = SiteHandler):
        super().__init__(("127.0.0.1", port), handler)
        self.folder = folder
        self.prefix = prefix
        self.url = f"http://localhost:{self.server_port}{prefix}"


@lru_cache(maxsize=256)
def _gzipped(file: Path, _version: int) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)
