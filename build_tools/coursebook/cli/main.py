"""The `coursebook` command."""

import io
import logging
import signal
import sys
from collections.abc import Callable
from pathlib import Path

import click

from coursebook.core.diagnostics import BuildError

config_option = click.option(
    "-f",
    "--config-file",
    type=click.Path(path_type=Path),
    default="mkdocs.yml",
    help="The book's settings.",
    show_default=True,
)


def make_student_option(metavar: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    help_text = "Also make a copy here, without hints, solutions and pages for teachers."
    return click.option(
        "--student-copy", type=click.Path(path_type=Path), metavar=metavar, help=help_text
    )


def _validate_separate_outputs(teachers_path: Path, students_path: Path) -> None:
    if teachers_path.resolve().is_relative_to(students_path.resolve()):
        raise click.UsageError(f"the student copy would replace {teachers_path}: put it elsewhere")


class _CommandGroup(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        """Run the command, and print a BuildError without a traceback."""
        try:
            return super().invoke(ctx)
        except BuildError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_CommandGroup)
@click.version_option(package_name="coursebook")
def main() -> None:
    """Interactive course books from Markdown and Python."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page may lack a character
            stream.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    # Handle SIGTERM like Ctrl-C, which removes temporary directories and stops the executor.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@main.command("new")
@click.argument("directory", metavar="DIRECTORY", type=click.Path(path_type=Path))
def run_new_command(directory: Path) -> None:
    """Start a book in DIRECTORY."""
    from coursebook.cli.new import create_book

    click.echo(create_book(directory))


@main.command("check")
@config_option
def run_check_command(config_file: Path) -> None:
    """Report every problem in the book, and leave site/ alone."""
    from coursebook.cli.check import check_book

    page_count = check_book(config_file)
    click.echo(f"No problems in {page_count} page{'s' * (page_count != 1)}.")


@main.command("messages")
@config_option
def run_messages_command(config_file: Path) -> None:
    """List what each edition has yet to translate, in locales/LANGUAGE/messages.po."""
    from coursebook.cli.messages import update_catalogs

    click.echo("\n".join(update_catalogs(config_file)) or "No message is missing.")


@main.command("accept")
@config_option
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
def run_accept_command(config_file: Path, paths: tuple[Path, ...]) -> None:
    """Record that the translations in PATHS, or all of them, are up to date."""
    from coursebook.cli.accept import accept_translations

    accepted = accept_translations(config_file, list(paths))
    click.echo("\n".join(f"Accepted {path}" for path in accepted) or "Nothing had changed.")


@main.command("build")
@config_option
@click.option("-d", "--site-dir", type=click.Path(path_type=Path), help="[default: site/]")
@click.option("-s", "--strict", is_flag=True, default=None, help="Fail on a dead link too.")
@make_student_option("DIR")
def run_build_command(
    config_file: Path, site_dir: Path | None, strict: bool | None, student_copy: Path | None
) -> None:
    """Build the book as a static site."""
    from coursebook.cli.build import build_site

    if site_dir and student_copy:  # before the teachers' copy is written there
        _validate_separate_outputs(site_dir, student_copy)
    site = build_site(config_file, site_dir, strict=strict)
    click.echo(f"Built {site}")
    if student_copy:
        _validate_separate_outputs(site, student_copy)
        students_path = build_site(config_file, student_copy, strict=strict, for_students=True)
        click.echo(f"Built {students_path}, for students")


@main.command("offline")
@config_option
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), default="book.zip", show_default=True
)
@make_student_option("FILE.zip")
def run_offline_command(config_file: Path, output: Path, student_copy: Path | None) -> None:
    """Make a zip of the book that opens with no server and no network."""
    from coursebook.cli.offline import build_offline_zip
    from coursebook.output.service_worker import enable_zip_link

    if student_copy:
        _validate_separate_outputs(output, student_copy)
    build_offline_zip(config_file, output)
    click.echo(f"Made {output} ({output.stat().st_size / 1e6:.1f} MB)")
    if site := enable_zip_link(output):
        click.echo(f"The pages in {site} now link to it.")
    if student_copy:
        build_offline_zip(config_file, student_copy, for_students=True)
        click.echo(f"Made {student_copy}, for students")
        enable_zip_link(student_copy)


@main.command("serve")
@config_option
@click.option("-a", "--address", default="127.0.0.1:8000", metavar="HOST:PORT", show_default=True)
@click.option("-o", "--open", "should_open", is_flag=True, help="Open the book in a browser.")
@click.option("--lan", is_flag=True, help="Serve the student copy to the local network instead.")
@click.option("--with-solutions", is_flag=True, help="With --lan, serve the teachers' copy.")
def run_serve_command(
    config_file: Path, address: str, should_open: bool, lan: bool, with_solutions: bool
) -> None:
    """Preview the book, and rebuild it when a file is saved."""
    if lan:
        from coursebook.cli.serve_lan import serve_lan

        source = click.get_current_context().get_parameter_source("address")
        is_explicit = source is not click.core.ParameterSource.DEFAULT
        serve_lan(config_file, address if is_explicit else None, should_open, with_solutions)
        return
    if with_solutions:
        raise click.UsageError("--with-solutions requires --lan: a preview always has solutions")
    from coursebook.cli.serve import serve_preview

    serve_preview(config_file, address, should_open)
