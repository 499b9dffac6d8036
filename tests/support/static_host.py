"""A static file server on loopback, with hooks for injecting faults."""

import functools
import gzip
import mimetypes
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit


@functools.lru_cache(maxsize=256)
def compress_gzip(content):
    return gzip.compress(content, 6)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host = self.server.host
        path = unquote(urlsplit(self.path).path)
        host.requests.append(path)
        with suppress(ConnectionError):
            if not host.intercept(self, path):
                host.serve_file(self, path)

    def send_reply(self, content, content_type="text/html", status=200, **headers):
        self.send_response(status)
        headers = {"Content_Type": content_type, "Content_Length": len(content)} | headers
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.server.host.write_body(self, content)

    def log_message(self, *_):
        pass


class StaticHost:
    """Serves `directory` under `prefix` like GitHub Pages: gzipped, cached for ten minutes."""

    def __init__(self, directory, prefix="/", max_age=600):
        self.directory, self.prefix, self.max_age = Path(directory), prefix, max_age
        self.requests = []
        self.intercept = lambda handler, path: False  # returns True if it sent the response
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.server.host, self.server.block_on_close = self, False
        self.url = f"http://127.0.0.1:{self.server.server_port}{prefix}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def resolve_file(self, path):
        file = self.directory / path.removeprefix(self.prefix)
        return file / "index.html" if file.is_dir() else file

    def serve_file(self, handler, path):
        file = self.resolve_file(path)
        if not path.startswith(self.prefix) or not file.is_file():
            return handler.send_reply(b"Not found", status=404)
        content, headers = file.read_bytes(), {"Cache_Control": f"max-age={self.max_age}"}
        if file.suffix not in (".zip", ".png", ".woff2", ".whl"):
            content, headers["Content_Encoding"] = compress_gzip(content), "gzip"
        content_type = mimetypes.guess_type(file)[0] or "application/octet-stream"
        return handler.send_reply(content, content_type, **headers)

    def write_body(self, handler, content):
        handler.wfile.write(content)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()
