"""`coursebook serve --lan`: builds the book once, and serves it to the local network."""

import tempfile
from pathlib import Path

import click

from coursebook.cli.offline import load_hostless_builder
from coursebook.cli.serve import parse_address
from coursebook.static_server.main import ALL_INTERFACES, ServerStartError, serve_directory


def serve_lan(
    config_file: Path, address: str | None, should_open: bool, with_solutions: bool
) -> None:
    host, port = parse_address(address, ALL_INTERFACES) if address else (ALL_INTERFACES, None)
    with tempfile.TemporaryDirectory() as output_directory:
        load_hostless_builder(
            config_file, Path(output_directory), for_students=not with_solutions
        ).build_site()
        if with_solutions:
            click.echo("Serving the teachers' copy, with hints, solutions and teachers' pages.")
        else:
            click.echo("Serving the student copy. Add --with-solutions for the teachers' copy.")
        try:
            serve_directory(Path(output_directory), host, port, should_open)
        except ServerStartError as error:
            raise click.ClickException(str(error)) from None
