"""This loopback web server sends what GitHub Pages sends: max-age, CORS, ETags and gzip."""

import gzip
import socket
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from site_build.cache import files_under

PAGES_MAX_AGE = 600
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}
ALREADY_COMPRESSED = {".png", ".whl", ".zip"}


def _version(path: Path) -> str:
    stat = path.stat()
    return f'"{stat.st_mtime_ns:x}-{stat.st_size:x}"'


@lru_cache(maxsize=512)
def _gzipped(path: Path, _cache_key: str) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6, mtime=0)


class SiteHandler(BaseHTTPRequestHandler):
    server: "SiteServer"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        path = self.server.locate(unquote(address.path))
        if path and path.is_dir():
            if not address.path.endswith("/"):
                folder = address._replace(path=f"{address.path}/").geturl()
                return self.reply(HTTPStatus.MOVED_PERMANENTLY, {"Location": folder})
            path /= "index.html"
        if not path or not path.is_file():
            return self.reply(HTTPStatus.NOT_FOUND, {"Content-Type": "text/plain"}, b"Not found")
        return self.send_file(path)

    do_HEAD = do_GET

    def send_file(self, path: Path) -> None:
        version = _version(path)
        headers = {
            "Cache-Control": f"max-age={self.server.max_age}",
            "Content-Type": CONTENT_TYPES.get(path.suffix, "application/octet-stream"),
            "ETag": version,
            "Vary": "Accept-Encoding",
        }
        takes_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        if self.headers.get("If-None-Match") == version:
            self.reply(HTTPStatus.NOT_MODIFIED, headers)
        elif takes_gzip and path.suffix not in ALREADY_COMPRESSED:
            self.reply(
                HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, _gzipped(path, version)
            )
        else:
            self.reply(HTTPStatus.OK, headers, path.read_bytes())

    def reply(self, status: HTTPStatus, headers: Mapping[str, str], body: bytes = b"") -> None:
        self.send_response(status)
        self.send_header("Access-Control-Allow-Origin", "*")
        if status != HTTPStatus.NOT_MODIFIED:
            self.send_header("Content-Length", str(len(body)))
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    """It serves folders under address prefixes such as "/firearms/", inside a `with` block."""

    request_queue_size = 64

    def __init__(
        self,
        folders: Mapping[str, Path],
        *,
        port: int = 0,
        max_age: int = PAGES_MAX_AGE,
        handler: type[SiteHandler] = SiteHandler,
    ) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.folders = dict(folders)
        self.max_age = max_age
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self._connections: set[socket.socket] = set()
        self._thread = threading.Thread(target=self.serve_forever, args=[0.05], daemon=True)

    def locate(self, address: str) -> Path | None:
        for prefix in sorted(self.folders, key=len, reverse=True):
            if f"{address}/".startswith(prefix) and "\0" not in address:
                folder = self.folders[prefix].resolve()
                path = (folder / address[len(prefix) :]).resolve()
                return path if path.is_relative_to(folder) else None
        return None

    def compress_ahead(self) -> None:
        """Every file is gzipped now, so that no visit is timed with that work in it."""
        for folder in self.folders.values():
            for path in files_under(folder.resolve()):
                _gzipped(path, _version(path))

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(1)

    def stop(self) -> None:
        """The connections that browsers keep alive are dropped too."""
        self.shutdown()
        self.server_close()
        for connection in list(self._connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def process_request(self, request: Any, client_address: Any) -> None:
        self._connections.add(request)
        super().process_request(request, client_address)

    def shutdown_request(self, request: Any) -> None:
        self._connections.discard(request)
        super().shutdown_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
