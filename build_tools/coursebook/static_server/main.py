"""Starts the server, and prints its URL and QR code."""

from __future__ import annotations

import argparse
import contextlib
import io
import os
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path

from coursebook.static_server.handler import BookServer
from coursebook.static_server.interfaces import list_lan_addresses
from coursebook.static_server.qr import render_qr_svg, render_terminal_qr

ALL_INTERFACES = "0.0.0.0"
_QR_PAGE_TEMPLATE = """<!doctype html><meta charset="utf-8"><title>{url}</title>
<style>body {{ margin: 0; background: #fff; color: #000; text-align: center;
font: 600 min(9vh, 5.5vw) system-ui, sans-serif }} svg {{ display: block; height: 82vh;
max-width: 100%; margin: auto }} a {{ color: inherit; text-decoration: none }}</style>
{code}<a href="{url}">{url}</a>"""


class ServerStartError(Exception):
    pass


def create_server(directory: Path, host: str, port: int | None) -> BookServer:
    """Return a server bound to `port`, or to the first free port in 8000-8019 if it is None."""
    for candidate_port in range(8000, 8020) if port is None else [port]:
        try:
            return BookServer(directory, host, candidate_port)
        except (OSError, OverflowError) as error:
            message = f"Cannot listen on {host}:{candidate_port}: {error}. Choose another port."
    raise ServerStartError(message)


def format_announcement(urls: list[str], port: int) -> str:
    if not urls:
        return (
            "This computer is on no network. Join the class's Wi-Fi, or switch on a hotspot, and "
            f"start again.\nOn this computer alone, the book is at http://127.0.0.1:{port}/"
        )
    lines = [render_terminal_qr(urls[0]), "", f"The class opens  {urls[0]}"]
    lines += [f"  or, on another of this computer's networks,  {url}" for url in urls[1:]]
    lines += [
        "Everyone on this network can read the book while this window is open. Ctrl+C stops it.",
        "No connection? Allow Python through the firewall, or use a hotspot: some Wi-Fi keeps",
        "its devices apart.",
    ]
    return "\n".join(lines)


def serve_directory(directory: Path, host: str, port: int | None, should_open: bool) -> None:
    """Serve `directory` until Ctrl+C. `should_open` also opens a large QR code in a browser."""
    with create_server(
        directory, host, port
    ) as server, tempfile.TemporaryDirectory() as temporary_directory:
        bound_host, port = server.socket.getsockname()
        addresses = list_lan_addresses() if bound_host == ALL_INTERFACES else [bound_host]
        urls = [f"http://{address}:{port}/" for address in addresses]
        if sys.platform == "win32":
            os.system("")  # enables ANSI escape sequences in the console
        print(format_announcement(urls, port), flush=True)
        if should_open and urls:
            qr_page = Path(temporary_directory, "address.html")
            qr_page.write_text(
                _QR_PAGE_TEMPLATE.format(url=urls[0], code=render_qr_svg(urls[0])), "utf-8"
            )
            threading.Thread(target=webbrowser.open, args=[qr_page.as_uri()], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def main(directory: Path) -> None:
    """Entry point of the offline zip's script. `directory` is the one that contains the script."""
    parser = argparse.ArgumentParser(description="Serve this book to the phones of a class.")
    parser.add_argument("port", nargs="?", type=int, help="default: the first free one from 8000")
    port = parser.parse_args().port
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack the QR code's blocks
        sys.stdout.reconfigure(errors="replace")
    is_interactive = sys.stdin.isatty()
    try:
        if not (directory / "assets" / "coursebook").is_dir():
            raise ServerStartError(
                "The book is not beside this script. Unzip the whole file first."
            )
        serve_directory(directory, ALL_INTERFACES, port, should_open=is_interactive)
    except ServerStartError as error:
        print(error, file=sys.stderr)
        if is_interactive:  # after a double-click, the console would close immediately
            input("Press Enter to close.")
        sys.exit(1)
