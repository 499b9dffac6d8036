"""Serves the preview on a loopback address, with the diagnostics inserted into each page."""

import contextlib
import hashlib
import ipaddress
import re
import socket
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from coursebook.assets import load_asset_manifest
from coursebook.dev_server.scheduler import PreviewSite
from coursebook.static_server.handler import get_content_type
from coursebook.static_server.server import QuietHandler, ThreadedServer
from pysim.kit import el

_VOLATILE_ATTRIBUTES = re.compile(r'\sdata-(?:coursebook|search-\w+)="[^"]*"')
_NOT_FOUND_HTML = """<!doctype html><head><meta charset="utf-8"><title>No page</title></head>
<body><article>There is no page here.</article></body>"""
_PANEL_STYLE = (
    "position:fixed;z-index:9;inset:auto 12px 12px;max-width:46rem;max-height:45vh;overflow:auto;"
    "margin:0 auto;box-shadow:0 4px 24px #0005;background:var(--md-default-bg-color,#fff)"
)


def is_loopback(host: str) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    return host == "localhost"


def _insert_diagnostics(html: str, path: str, site: PreviewSite) -> str:
    """Add the diagnostics panel and live-reload.js's marker to the article, which is replaced
    on navigation.
    """
    page = site.build.context.site.links.pages.get(path) if site.build else None
    source_path = page.chapter.path if page else ""
    errors = sorted(site.errors, key=lambda error: (error.path != source_path, error))
    warnings = [
        diagnostic.downgrade_to_warning()
        for diagnostic in sorted(site.warnings)
        if diagnostic.path == source_path
    ]
    diagnostics, panel = [*errors, *warnings], None
    if diagnostics:
        kind = "problem" if errors else "warning"
        panel = el(
            "details",
            el("summary", f"{len(diagnostics)} {kind}{'s' * (len(diagnostics) != 1)}"),
            [
                el("pre", str(diagnostic), style="white-space:pre-wrap")
                for diagnostic in diagnostics[:50]
            ],
            open=any(
                diagnostic.path == source_path or not diagnostic.path.endswith(".md")
                for diagnostic in errors
            ),
            class_="danger" if errors else "warning",
            style=_PANEL_STYLE,
            role="alert",
            lang="en",
        )
    # The digest excludes what the idle build changes, such as the payload's prerendered states.
    content = hashlib.sha256(
        f"{site.save_count}{_VOLATILE_ATTRIBUTES.sub('', html)}".encode()
    ).hexdigest()[:12]
    marker = el("div", panel, data_preview=content, data_frame=str(site.reload_token)).markup
    before, end, after = html.rpartition("</article>" if "</article>" in html else "</body>")
    script = '<script defer src="/__preview.js"></script></head>'
    return (before + marker + end + after).replace("</head>", script, 1)


class _Handler(QuietHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        # Prevents DNS rebinding, by which another site could read the drafts.
        if not is_loopback(re.sub(r":\d+$", "", self.headers.get("Host", "localhost"))):
            self.send_error(403, "Open the preview as localhost")
        elif path == "/__preview":
            self._stream_reload_events()
        elif path == "/__preview.js":
            self._send_content(load_asset_manifest().get_path("live-reload.js").read_bytes(), path)
        else:
            self._send_file((path + "index.html" * path.endswith("/")).lstrip("/"))

    do_HEAD = do_GET

    def _send_file(self, path: str) -> None:
        site = self.server.site
        if site.build is None or not Path(path).suffix or path.endswith(".html"):
            site.refresh_page(path)
        build = site.build
        output_directory = (
            build.output_directory.resolve() if build else site.temporary_directory / "nothing"
        )
        file = (output_directory / path.replace("\0", "")).resolve()
        is_inside = file.is_relative_to(output_directory)
        if is_inside and file.is_dir():
            self._send_content(b"", path, 302, Location=f"/{quote(path)}/")
        elif is_inside and file.is_file() and not path.endswith(".html"):
            self._send_content(file.read_bytes(), path)
        else:
            is_found = is_inside and file.is_file()
            file = file if is_found else output_directory / "404.html"
            html = file.read_text("utf-8", errors="replace") if file.is_file() else _NOT_FOUND_HTML
            self._send_content(
                _insert_diagnostics(html, path, site).encode(), "a.html", 200 if is_found else 404
            )

    def _send_content(self, content: bytes, name: str, status: int = 200, **headers: str) -> None:
        headers |= {"Content-Type": get_content_type(name), "Cache-Control": "no-store"}
        self.send_status_and_headers(status, len(content), headers)
        self.wfile.write(content if self.command == "GET" else b"")

    def _stream_reload_events(self) -> None:
        site = self.server.site
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        sent_version = -1
        while True:  # until the browser disconnects and the write fails
            with site.condition:
                if sent_version == site.version:
                    site.condition.wait(15)
                has_changed, sent_version = sent_version != site.version, site.version
            self.wfile.write(
                f"retry: 500\ndata: {sent_version}\n\n".encode() if has_changed else b":\n\n"
            )


class PreviewServer(ThreadedServer):
    site: PreviewSite

    def __init__(self, host: str, port: int) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host.strip("[]"), port), _Handler)
