"""`coursebook new`: creates a book from the templates in starter/."""

import importlib.metadata
import json
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from coursebook.core.diagnostics import BuildError, Diagnostic
from coursebook.mkdocs_plugin.edit_links import parse_remote_url, run_git

_STARTER_DIRECTORY = Path(__file__).with_name("starter")
_PLACEHOLDER_REQUIREMENT = "coursebook @ git+https://HOST/OWNER/coursebook.git"


def get_requirement(record: str | None) -> tuple[str, bool]:
    """Return a requirement for this installation, and whether other computers can resolve it.

    `record` is the text of pip's direct_url.json. The result is never the bare name: coursebook is
    not on PyPI, where anyone could register it.

    >>> get_requirement('{"url": "https://a.org/b", "vcs_info": {"vcs": "git", "commit_id": "1f"}}')
    ('coursebook @ git+https://a.org/b@1f', True)
    """
    if not record:
        return _PLACEHOLDER_REQUIREMENT, False
    origin = json.loads(record)
    url, vcs = origin["url"], origin.get("vcs_info")
    is_local = urlsplit(url).scheme == "file"
    if is_local and "archive_info" not in origin:  # a checkout, which may have a remote
        directory = url2pathname(urlsplit(url).path)
        is_repository_root = (
            run_git(directory, "rev-parse", "--is-inside-work-tree", "--show-prefix") == "true"
        )
        remote = is_repository_root and parse_remote_url(
            run_git(directory, "remote", "get-url", "origin")
        )
        commit = vcs["commit_id"] if vcs else run_git(directory, "rev-parse", "HEAD")
        if remote and run_git(directory, "branch", "--remotes", "--contains", commit):
            return f"coursebook @ git+https://{remote[0]}/{remote[1]}@{commit}", True
    location = f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url
    fragment = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    return f"coursebook @ {location}{fragment}", not is_local


def _render_starter_files(title: str, requirement: str, is_reachable: bool) -> dict[str, str]:
    comment = (
        "# GitHub cannot reach the URL below. Before you publish, replace it with one that it\n"
        f"# can, as in: {_PLACEHOLDER_REQUIREMENT}\n"
    )
    variables = {
        "title": re.sub(r"([\\`*_\[\]<])", r"\\\1", title),
        "quoted title": json.dumps(title, ensure_ascii=False),
        "requirement": ("" if is_reachable else comment) + requirement,
    }
    files = {}
    for template in sorted(_STARTER_DIRECTORY.rglob("*.in")):
        path = (
            template.relative_to(_STARTER_DIRECTORY).with_suffix("").as_posix().replace("dot-", ".")
        )
        files[path] = re.sub(
            "«(.*?)»", lambda match: variables[match[1]], template.read_text("utf-8")
        )
    return files


def create_book(directory: Path) -> str:
    """Write the starter files to `directory`, and return the instructions to print."""
    title = re.sub(r"[-_\s]+", " ", directory.resolve().name).strip() or "My book"
    record = importlib.metadata.distribution("coursebook").read_text("direct_url.json")
    requirement, is_reachable = get_requirement(record)
    files = _render_starter_files(title[0].upper() + title[1:], requirement, is_reachable)
    existing_paths = [
        path for path in files if (directory / path).exists() or (directory / path).is_symlink()
    ]
    # A new repository may have these two files, so they do not indicate an existing book.
    if conflicts := [path for path in existing_paths if path not in ("README.md", ".gitignore")]:
        message, hint = "this file is there already, so nothing was written", "name a new directory"
        raise BuildError(
            Diagnostic((directory / path).as_posix(), 1, message, hint) for path in conflicts
        )
    try:
        for path in files.keys() - existing_paths:
            (directory / path).parent.mkdir(parents=True, exist_ok=True)
        for path in files.keys() - existing_paths:
            with (directory / path).open("x", encoding="utf-8", newline="\n") as file:
                file.write(files[path])
    except OSError as error:
        message = f"the book cannot be written here: {error.strerror}"
        raise BuildError(
            [Diagnostic(directory.as_posix(), 1, message, "name another directory")]
        ) from None
    quoted_directory = f'"{directory}"' if " " in str(directory) else directory
    lines = [
        f"Made a book in {directory}. To see it:\n",
        f"  cd {quoted_directory}\n  coursebook serve --open\n",
    ]
    lines += [f"{path} was there already, and is as it was." for path in existing_paths]
    if not is_reachable:
        lines.append("Before you publish, give requirements.txt a URL that GitHub can reach.")
    return "\n".join(lines)
