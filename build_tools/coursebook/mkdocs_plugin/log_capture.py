"""Converts between MkDocs's log records and exceptions, and diagnostics."""

import logging
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml
from mkdocs.config.base import get_schema
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException, PluginError
from mkdocs.plugins import get_plugins

from coursebook.core.config_source import ConfigSource
from coursebook.core.diagnostics import BuildError, Diagnostic, format_suggestion
from coursebook.core.yaml_errors import describe_yaml_error
from coursebook.executor.error_reports import is_author_file

_PACKAGE_DIRECTORY = Path(__file__).parents[1]


def _parse_log_message(message: str, source: ConfigSource) -> Diagnostic:
    """Return a diagnostic for a MkDocs log `message`, located by the names that it quotes."""
    root = source.path.parent
    if page := re.match(r"Error (?:reading|building) page '(.*?)': ?(.*)", message, re.DOTALL):
        paths = [path for path in root.rglob(Path(page[1]).name) if path.match(page[1])]
        return Diagnostic(paths[0].relative_to(root).as_posix() if paths else page[1], 1, page[2])
    names = [
        single or double for single, double in re.findall(r"""'([^'\n]+)'|"([^"\n]+)\"""", message)
    ]
    text, hint = " ".join(re.sub(r"(?s)\n +File .*\n", " ", message).split()), ""
    if unknown := re.match(r"Config value '(\S+)': Unrecognised configuration name", text):
        text = f'there is no setting "{unknown[1]}"'
        hint = format_suggestion(unknown[1], (name for name, _option in get_schema(MkDocsConfig)))
    elif plugin := re.search(r'The "(.*)" plugin is not installed', text):
        hint = format_suggestion(plugin[1], (name.rpartition("/")[2] for name in get_plugins()))
    elif entry := re.match(r"A reference to '(.*)' is included in the 'nav'.*not found", text):
        text, names = f'nav lists "{entry[1]}", and there is no such page', ["nav", entry[1]]
        pages = (path.parts[-len(Path(entry[1]).parts) :] for path in root.glob("*/**/*.md"))
        hint = format_suggestion(entry[1], map("/".join, pages))
    elif "Expected type: <class 'str'>" in text:
        text, hint = f"{text.partition(': Expected')[0]} takes text", 'put "quotes" round it'
    return source.make_diagnostic(names, text, hint)


def _locate_error(error: BaseException, source: ConfigSource) -> Diagnostic | None:
    """Return a diagnostic if `error` or its traceback has a location in the author's files."""
    root, yaml_error = source.path.parent, error.__context__
    if isinstance(yaml_error, yaml.MarkedYAMLError) and yaml_error.problem_mark:
        yaml_source = ConfigSource(
            Path(yaml_error.problem_mark.name)
        )  # or a file that it inherits from
        return yaml_source.make_diagnostic(*describe_yaml_error(yaml_source.text, yaml_error))
    locations = [
        (frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError):
        locations.append((error.filename or "", error.lineno))
    for name, line in reversed(locations):
        if Path(name).is_relative_to(root) and is_author_file(name, root):  # a hook, or a template
            path = Path(name).relative_to(root).as_posix()
            return Diagnostic(path, line or 1, f"{type(error).__name__}: {error}".split("\n")[0])
    return None


class _DiagnosticHandler(logging.Handler):
    def __init__(self, source: ConfigSource) -> None:
        super().__init__(logging.WARNING)
        self._source = source
        self.warnings: list[Diagnostic] = []
        self.errors: list[str] = []
        self._plugin_config_warnings: list[Diagnostic] = []

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(record.msg, Diagnostic):
            self.warnings.append(record.msg)
        elif record.name.startswith("mkdocs.plugins.mkdocs_macros") and "# _Macro " in str(
            record.msg
        ):
            return  # markdown_extensions/expansion.py reports it with the page's line
        elif record.levelno < logging.ERROR:
            diagnostic = _parse_log_message(record.getMessage(), self._source)
            is_plugin_config = (
                "Plugin 'coursebook'" in diagnostic.message
            )  # config.py has a better message
            (self._plugin_config_warnings if is_plugin_config else self.warnings).append(diagnostic)
        else:
            self.errors.append(record.getMessage())

    def explain_error(self, error: BaseException) -> list[Diagnostic]:
        """Return the diagnostics that explain `error`. Re-raise it if it is a coursebook bug."""
        original: BaseException | None = error
        while isinstance(original, MkDocsException):  # Abort wraps PluginError wraps BuildError
            original = original.__context__
        for candidate in (original, error.__context__):
            if isinstance(candidate, BuildError):
                return candidate.diagnostics
        if diagnostic := _locate_error(error, self._source):
            return [diagnostic]
        raising_file = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
        if raising_file.is_relative_to(_PACKAGE_DIRECTORY) and not isinstance(error, OSError):
            raise error  # the traceback is needed for debugging
        if "'strict' mode" in str(error):
            return self.warnings + self._plugin_config_warnings
        is_user_error = isinstance(error, MkDocsException)
        messages = self.errors or [
            str(error) if is_user_error else f"{type(error).__name__}: {error}"
        ]
        if messages[1:] and messages[0].startswith(
            "Error "
        ):  # one record names the page, the next the error
            messages = [" ".join(messages)]
        return [_parse_log_message(message, self._source) for message in messages]


@contextmanager
def capture_mkdocs_logs(source: ConfigSource) -> Iterator[list[Diagnostic]]:
    """Yield a list that collects MkDocs's warnings, and convert any exception to BuildError."""
    logger, handler = logging.getLogger("mkdocs"), _DiagnosticHandler(source)
    logger.addHandler(handler)
    logger.propagate = False
    try:
        yield handler.warnings
    except (Exception, MkDocsException) as error:
        raise BuildError(handler.explain_error(error)) from None
    finally:
        logger.removeHandler(handler)
        logger.propagate = True


@contextmanager
def convert_build_errors() -> Iterator[None]:
    """Re-raise BuildError as PluginError, which MkDocs prints without a traceback."""
    try:
        yield
    except BuildError as error:
        raise PluginError(str(error)) from error
