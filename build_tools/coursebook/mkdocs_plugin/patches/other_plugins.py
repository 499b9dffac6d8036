"""Divides the work of other MkDocs plugins between the root build and the edition builds."""

import posixpath
from collections.abc import Collection, Sequence
from copy import copy
from functools import wraps
from os.path import isfile
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from coursebook.core.edition import Edition
from coursebook.mkdocs_plugin.patches.events import (
    list_handling_plugins,
    remove_handlers,
    replace_handler,
)

_PAGE_EVENTS = ("nav", "pre_page", "page_read_source", "page_markdown", "page_context")
_MINIFY_OPTIONS = {"js_files": "extra_javascript", "css_files": "extra_css"}


def _find_plugins(config: MkDocsConfig, name: str) -> list[Any]:
    """Return all instances of a plugin. MkDocs names the second instance "NAME #2"."""
    return [plugin for key, plugin in config.plugins.items() if key.partition(" #")[0] == name]


def configure_root_plugins(root: MkDocsConfig, exempt: Collection[object]) -> None:
    """Disable the plugins that process pages, since the root build has none.

    Hooks, the plugins in `exempt` and plugins that process shared assets keep running.
    """
    page_plugins = list_handling_plugins(root, _PAGE_EVENTS)
    disabled = [plugin for plugin in page_plugins if plugin not in exempt]
    remove_handlers(root, disabled + _find_plugins(root, "redirects"))
    _select_minified_files(root, Path(root.docs_dir), is_root=True)


def _select_minified_files(config: MkDocsConfig, docs_directory: Path, is_root: bool) -> None:
    """Restrict minify's file lists to the files that this build outputs.

    Upstream: mkdocs-minify-plugin opens each path in `js_files` and `css_files`, and fails if
    one is missing.
    """
    directories = (
        [docs_directory] if is_root else [Path(config.docs_dir), *map(Path, config.theme.dirs)]
    )
    for plugin in _find_plugins(config, "minify"):
        for option in _MINIFY_OPTIONS:
            paths = plugin.config[option] or []
            plugin.config[option] = [
                path
                for path in ([paths] if isinstance(paths, str) else paths)
                if "*" in path
                or any((directory / path).is_file() for directory in directories)
                # Leave a path that exists nowhere to the plugin, which reports it.
                or (is_root and not _exists_in_edition(config, path))
            ]


def _exists_in_edition(root: MkDocsConfig, path: str) -> bool:
    directories = (*Path(root.docs_dir).iterdir(), *map(Path, root.theme.dirs))
    return any((directory / path).is_file() for directory in directories)


def list_extra_assets(config: MkDocsConfig) -> list[list[str]]:
    return [[str(asset) for asset in config[key]] for key in _MINIFY_OPTIONS.values()]


def find_renamed_assets(before: list[list[str]], root: MkDocsConfig) -> dict[str, str]:
    """Map each path in `before` to its replacement, such as a.min.js for a.js.

    `before` is the result of `list_extra_assets` from before the root build's plugins ran.

    Upstream: mkdocs-minify-plugin replaces the entries of `extra_css` and `extra_javascript`
    in place.
    """
    return {
        old: new
        for old_paths, new_paths in zip(before, list_extra_assets(root), strict=True)
        for old, new in zip(old_paths, new_paths, strict=False)
        if not isfile(Path(root.site_dir, old))  # noqa: PTH113
    }


def configure_edition_plugins(
    config: MkDocsConfig, edition: Edition, editions: Sequence[Edition]
) -> None:
    docs_directory = Path(config.docs_dir).parent
    _select_minified_files(config, docs_directory, is_root=False)
    remove_handlers(config, _find_plugins(config, "redirects"))  # see write_redirects
    translations = [other for other in editions if not other.is_companion]
    fallbacks = sorted(translations, key=lambda other: not other.is_original)
    fallback_directories = [
        docs_directory / other.directory_name
        for other in ([] if edition.is_companion else fallbacks)
    ]
    for blog in _find_plugins(config, "material/blog"):
        _configure_blog(config, blog, fallback_directories)


def _configure_blog(config: MkDocsConfig, blog: Any, fallback_directories: list[Path]) -> None:
    """Let the blog plugin read its index and authors from `sources` if the edition lacks them.

    Upstream: its `on_files` reads both from `docs_dir` instead of MkDocs's file list, and writes
    a missing index there.
    """
    edition_directory, blog_dir = Path(config.docs_dir), blog.config.blog_dir
    if (
        not fallback_directories
        and not (edition_directory / blog.config.post_dir.format(blog=blog_dir)).is_dir()
    ):
        remove_handlers(config, [blog])  # a companion with no posts
        return

    def find_directory(path: str) -> Path:
        existing = (
            directory
            for directory in (edition_directory, *fallback_directories)
            if (directory / path).is_file()
        )
        return next(
            existing, fallback_directories[0] if fallback_directories else edition_directory
        )

    authors = blog.config.authors_file.format(blog=blog_dir)
    blog.config.authors_file = str(find_directory(authors) / authors)
    index_directory = find_directory(f"{blog_dir}/index.md")

    @wraps(blog.on_files)
    def on_files(files: Files, *, config: MkDocsConfig) -> Files | None:
        blog_config = copy(config)
        blog_config.docs_dir = str(index_directory)
        result: Files | None = blog.on_files(files, config=blog_config)
        return result

    replace_handler(config, "files", blog.on_files, on_files)


def write_redirects(root: MkDocsConfig, pages: dict[str, Files]) -> None:
    """Run the redirects plugin once over all editions. `pages` is keyed by edition directory.

    A target is relative either to docs/ or to each edition that contains it.

    Upstream: mkdocs-redirects records the pages in `on_files`, and writes the entries of
    `redirect_maps` in `on_post_build`.
    """
    for plugin in _find_plugins(root, "redirects"):
        files = Files(
            _prefix_file(file, directory)
            for directory, edition_files in pages.items()
            for file in edition_files.documentation_pages()
        )
        redirects = {}
        for old, new in plugin.config["redirect_maps"].items():
            is_external = str(new).lower().startswith(("http://", "https://"))
            target = str(new).partition("#")[0]
            directories = [] if old.partition("/")[0] in pages else list(pages)
            matches = [
                name for name in directories if is_external or f"{name}/{target}" in files.src_uris
            ]
            for directory in matches:
                redirects[f"{directory}/{old}"] = new if is_external else f"{directory}/{new}"
            if is_external or not matches:
                redirects[old] = new
        plugin.config["redirect_maps"] = redirects
        plugin.on_files(files, config=root)
        plugin.on_post_build(config=root)


def _prefix_file(file: File, directory: str) -> File:
    src_uri, dest_uri = (posixpath.join(directory, uri) for uri in (file.src_uri, file.dest_uri))
    return File(src_uri, None, "", file.use_directory_urls, dest_uri=dest_uri)
