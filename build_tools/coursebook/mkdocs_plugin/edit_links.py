"""Derives `repo_url` and `edit_uri` from the book's git repository."""

import os
import re
import subprocess
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig

from coursebook.core.book import Book

_EDIT_PATHS = {"github.com": "edit", "gitlab.com": "-/edit", "codeberg.org": "_edit"}


def run_git(directory: str, *arguments: str) -> str:
    """Return the output of git, or "" if git is not installed or fails."""
    try:
        result = subprocess.run(["git", *arguments], cwd=directory, capture_output=True, check=True)
    except OSError, subprocess.CalledProcessError:
        return ""
    return result.stdout.decode(errors="replace").strip()


def parse_remote_url(remote: str) -> tuple[str, str] | None:
    """Return the host and path of `remote` without credentials, or None for an unknown host.

    >>> parse_remote_url("git@github.com:a/b.git"), parse_remote_url("https://x:secret@gitlab.com/a/b/")
    (('github.com', 'a/b'), ('gitlab.com', 'a/b'))
    """
    match = re.fullmatch(r"(?:\w+://)?(?:[^/]*@)?([\w.]+)[:/]([\w./-]+?)(?:\.git)?/?", remote)
    return (match[1], match[2]) if match and match[1] in _EDIT_PATHS else None


def add_edit_links(config: MkDocsConfig, book: Book) -> None:
    """Set the repository and edit URLs that mkdocs.yml omits, if the remote's host is known."""
    docs_directory = str(book.docs_directory)
    remote = parse_remote_url(
        config.repo_url or run_git(docs_directory, "remote", "get-url", "origin")
    )
    if not remote:
        return
    host, path = remote
    if not config.repo_url:
        config.repo_url, config.repo_name = f"https://{host}/{path}", config.repo_name or path
    if not book.config_source.find_line("edit_uri"):
        default_branch = run_git(
            docs_directory, "symbolic-ref", "--short", "refs/remotes/origin/HEAD"
        )
        branch = (
            default_branch.removeprefix("origin/")
            or run_git(docs_directory, "branch", "--show-current")
            or "main"
        )
        relative_path = os.path.relpath(docs_directory, os.path.dirname(config.config_file_path))  # noqa: PTH120
        directory = (
            run_git(docs_directory, "rev-parse", "--show-prefix")
            or relative_path.replace(os.sep, "/") + "/"
        )
        config.edit_uri = quote(f"{_EDIT_PATHS[host]}/{branch}/{directory}")
