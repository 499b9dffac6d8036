"""`coursebook serve`: a preview that is rebuilt when a file is saved."""

import contextlib
import logging
import tempfile
import threading
import webbrowser
from pathlib import Path

import click

from coursebook.core.diagnostics import BuildError
from coursebook.dev_server.scheduler import PreviewSite
from coursebook.dev_server.server import PreviewServer, is_loopback
from coursebook.dev_server.watcher import Watcher
from coursebook.mkdocs_plugin.driver import find_config_file, load_builder


def parse_address(address: str, default_host: str = "") -> tuple[str, int]:
    """Return the host and the port of `address`, the value of the option -a.

    >>> parse_address("[::1]:8000"), parse_address("80", "localhost")
    (('[::1]', 8000), ('localhost', 80))
    """
    host, _, port = address.rpartition(":")
    host = host or default_host
    if not host or not port.isdecimal() or int(port) > 65535:
        raise click.BadParameter(f'write HOST:PORT, not "{address}"', param_hint="-a")
    return host, int(port)


def _create_server(address: str) -> tuple[str, PreviewServer]:
    host, port = parse_address(address)
    if not is_loopback(host):
        message = "a preview is for this computer alone; serve a network with --lan"
        raise click.BadParameter(message, param_hint="-a")
    try:
        return host, PreviewServer(host, port)
    except OSError as error:
        hint = f"choose another with -a {host}:{port + 1}"
        raise click.ClickException(
            f"cannot listen on {address}: {error.strerror}; {hint}"
        ) from None


def _create_watcher(config_file: Path) -> Watcher:
    root = config_file.parent
    roots, output_directories = [root], [root / "site"]
    with contextlib.suppress(BuildError):  # the first build reports it
        builder = load_builder(config_file)
        roots += [path for path in builder.list_watched_paths() if not path.is_relative_to(root)]
        output_directories.append(builder.settings.output_directory)
    return Watcher(roots, output_directories)


def serve_preview(config_file: Path, address: str, should_open: bool) -> None:
    config_file = find_config_file(config_file)
    host, server = _create_server(address)
    logging.getLogger("coursebook").setLevel(logging.ERROR)  # the preview prints each warning once
    with (
        server,
        tempfile.TemporaryDirectory(
            prefix="coursebook-", ignore_cleanup_errors=True
        ) as temporary_directory,
        contextlib.closing(_create_watcher(config_file)) as watcher,
        contextlib.closing(
            PreviewSite(config_file, Path(temporary_directory), host, server.server_address[1])
        ) as site,
        contextlib.suppress(KeyboardInterrupt),
    ):
        server.site = site
        for target in (server.serve_forever, site.run_idle_builds):
            threading.Thread(target=target, daemon=True).start()
        click.echo(f"Serving on {site.url} (Ctrl-C stops it)")
        if should_open:
            webbrowser.open(site.url)
        while True:
            site.handle_changes(watcher.poll_changes())
