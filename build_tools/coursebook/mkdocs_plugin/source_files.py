"""Validates a chapter's file name, encoding and front matter before MkDocs parses it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import yaml
from mkdocs.structure.files import File, Files
from mkdocs.utils import meta

from coursebook.core.book import Book
from coursebook.core.diagnostics import BuildError, Diagnostic
from coursebook.core.encoding import NOT_UTF8, SAVE_AS_UTF8, decode_text, find_non_utf8_line
from coursebook.core.yaml_errors import describe_yaml_error
from coursebook.markdown_extensions.gfm.raw_html import escape_stray_tags
from coursebook.markdown_extensions.whitespace import normalize_whitespace
from coursebook.mkdocs_plugin.patches.pages import replace_file_content

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?P<yaml>(?s:.*?\n)??)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_STARTS_WITH_KEY = re.compile(r"\s*(?:#.*\s*)*[A-Za-z_][\w-]*[:：]")
_UNCLOSED = re.compile(r"---[ \t]*\n(?:title|description):")
_TEXT_SETTING = re.compile(r"""^(title|description):[ \t]+([^\s"'|>].*?)[ \t]*$""", re.MULTILINE)
# Without --- delimiters, only these keys mark the first lines as metadata instead of prose.
_BARE_KEYS = {"title", "description", "template", "hide", "tags", "icon"}


def find_name_collisions(book: Book, files: Files) -> Iterator[Diagnostic]:
    """Yield an error for files with the same output path on a case-insensitive file system."""
    source_paths: dict[str, str] = {}
    for file in files:
        is_in_docs = file.abs_src_path and Path(file.abs_src_path).is_relative_to(
            book.docs_directory
        )
        if file.abs_src_path and is_in_docs and not file.inclusion.is_excluded():
            path = book.get_relative_path(file.abs_src_path)
            if re.search("[\ud800-\udfff]", path):  # MkDocs could not encode it as a URL
                raise BuildError(
                    [Diagnostic(path, 1, "this file's name is not UTF-8", "rename it")]
                )
            other_path = source_paths.setdefault(
                unicodedata.normalize("NFC", file.dest_uri).casefold(), path
            )
            if other_path != path:
                message = f"this file and {other_path} would have the same URL, if case is ignored"
                yield Diagnostic(path, 1, message, "rename one of them")


def _quote_setting(setting: re.Match[str]) -> str:
    """Return the `setting` line with its value quoted, unless YAML already reads it as intended.

    YAML reads `title: 2026` as a number, and rejects `title: Week 2: Tokens`.
    """
    try:
        parsed = yaml.safe_load(setting[0])[setting[1]]
    except yaml.YAMLError, ValueError:
        parsed = None
    text = parsed if isinstance(parsed, str) else setting[2]
    escaped = escape_stray_tags(text) if setting[1] == "title" else text
    return (
        setting[0]
        if escaped == parsed
        else f"{setting[1]}: {json.dumps(escaped, ensure_ascii=False)}"
    )


def _normalize_front_matter(source: str, path: str, diagnostics: list[Diagnostic]) -> str:
    """Return `source` with unambiguous front matter, and append its errors to `diagnostics`.

    MkDocs renders invalid front matter as prose, and reads a first line "Note: …" as metadata.
    """
    match = _FRONT_MATTER.match(source)
    if not match:
        if _UNCLOSED.match(source):
            diagnostics.append(
                Diagnostic(path, 1, "the front matter never ends", "end it with ---")
            )
        is_metadata = not source.startswith("---") and _BARE_KEYS & meta.get_data(source)[1].keys()
        return source if is_metadata else "\n" + source
    settings, body = _TEXT_SETTING.sub(_quote_setting, match["yaml"]), source[match.end() :]
    yaml_error: Exception | None = None
    try:
        if isinstance(yaml.safe_load(settings), dict):
            return f"---\n{settings}---\n{body}"
    except (yaml.YAMLError, ValueError) as error:
        yaml_error = error
    if _STARTS_WITH_KEY.match(settings):
        line, message, hint = describe_yaml_error(settings, yaml_error)
        line += source.count("\n", 0, match.start("yaml"))
        quote = source.split("\n")[line - 1]
        diagnostics.append(Diagnostic(path, line, f"in the front matter, {message}", hint, quote))
    elif settings.strip():  # prose between two rules
        return "\n" + source
    return "\n" + body


def read_chapter(book: Book, file: File) -> str:
    """Return the text of `file` as saved, and give MkDocs a copy with normalized front matter."""
    source_path, path = file.abs_src_path, book.get_relative_path(file.abs_src_path or file.src_uri)
    content = Path(source_path).read_bytes() if source_path else file.content_bytes
    if line := find_non_utf8_line(content):
        book.diagnostics.append(Diagnostic(path, line, NOT_UTF8, SAVE_AS_UTF8))
        content = b""
    # CRLF that was written again in text mode on Windows is still one line ending.
    source = normalize_whitespace(decode_text(content.replace(b"\r\r\n", b"\n")))
    replace_file_content(file, _normalize_front_matter(source, path, book.diagnostics))
    return source
