"""Selects the files of the root build and of each edition's build."""

import re
from collections.abc import Sequence
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from pathspec import GitIgnoreSpec

from coursebook.core.edition import Edition
from coursebook.mkdocs_plugin.patches.pages import apply_exclusions
from coursebook.mkdocs_plugin.theme import uses_builtin_search

_MATERIAL_SEARCH = ("assets/javascripts/lunr/", "assets/javascripts/workers/search.")  # 1 MB
_BACKUP_SUFFIX = r"(?:bak|backup|bkp?|bck|old|orig|rej|save|autosave|sw[a-p]|te?mp)"
_BACKUP_NAME = re.compile(
    rf"""(?ix) .*~ | \#.*\# | ~\$.* | .*___jb_\w+ | .*\.(?:kate-swp|crswap)
    | .*\.(?:md|markdown) (?:[._ ~-].*)? [._ ~-] (?:{_BACKUP_SUFFIX}[._-]?\d* | r?\d[\d._T-]*)"""
)


def is_editor_backup(file: File) -> bool:
    """Return whether an editor, a merge or a patch left `file` beside a source file."""
    if not file.abs_src_path or file.is_documentation_page():
        return False
    path = Path(file.abs_src_path)
    has_backup_suffix = re.fullmatch(rf"(?i)\.{_BACKUP_SUFFIX}", path.suffix)
    replaces_suffix = has_backup_suffix and path.with_suffix(".md").is_file()
    return bool(replaces_suffix or _BACKUP_NAME.fullmatch(path.name))


def remove_unused_files(files: Files, config: MkDocsConfig) -> Files:
    """Return `files` without backups, the theme's source maps and its unused search scripts."""
    unused_prefixes = _MATERIAL_SEARCH if uses_builtin_search(config) else ()
    return Files(
        file
        for file in files
        if not is_editor_backup(file)
        if file.src_dir == config.docs_dir
        or not (file.src_uri.endswith(".map") or file.src_uri.startswith(unused_prefixes))
    )


def select_shared_files(files: Files, config: MkDocsConfig, editions: Sequence[Edition]) -> Files:
    """Return the root build's files: the shared assets, without pages and theme files."""
    config.theme.static_templates.clear()
    directory_names = {edition.directory_name for edition in editions}
    return Files(
        file
        for file in files
        if file.src_dir == config.docs_dir
        and file.src_uri.split("/")[0] not in directory_names
        and not file.is_documentation_page()
        and not is_editor_backup(file)
    )


def _get_inclusion_level(
    file: File, path: str, specs: dict[InclusionLevel, GitIgnoreSpec]
) -> InclusionLevel:
    """Return the inclusion level of `file`, whose path relative to docs/ is `path`.

    As in .gitignore, the last pattern that matches either `path` or `file.src_uri` decides.
    """
    current, levels = file.inclusion, []
    for level, spec in specs.items():
        edition_match = spec.check_file(file.src_uri)
        matches = [
            match for match in (edition_match, spec.check_file(path)) if match.index is not None
        ]
        if matches and max(matches, key=lambda match: match.index or 0).include:
            levels.append(level)
        elif edition_match.include and current == level:
            current = InclusionLevel.INCLUDED
    return min([current, *levels], key=lambda level: level.value)


def apply_docs_relative_paths(files: Files, config: MkDocsConfig) -> None:
    """Make edit links relative to docs/ instead of the edition, and let patterns be either."""
    docs_directory = Path(config.docs_dir).parent
    settings = {
        InclusionLevel.EXCLUDED: config.exclude_docs,
        InclusionLevel.DRAFT: config.draft_docs,
        InclusionLevel.NOT_IN_NAV: config.not_in_nav,
    }
    specs = {level: spec for level, spec in settings.items() if spec}
    for file in files:
        if file.src_dir and Path(file.src_dir).parent == docs_directory:
            file.edit_uri = path = f"{Path(file.src_dir).name}/{file.src_uri}"
            file.inclusion = _get_inclusion_level(file, path, specs)


def add_fallback_files(
    files: Files, config: MkDocsConfig, editions: Sequence[Edition]
) -> dict[str, Edition]:
    """Add the files that only other editions have, so that a partial translation has no dead links.

    Returns the edition of each added file, by source path. The original edition takes precedence.
    """
    source_editions = {}
    for edition in sorted(editions, key=lambda edition: not edition.is_original):
        directory = Path(config.docs_dir).with_name(edition.directory_name)
        for path in [] if edition.is_companion else sorted(directory.rglob("*")):
            name = path.relative_to(directory).as_posix()
            if path.is_file() and name not in files.src_uris:
                files.append(File(name, str(directory), config.site_dir, config.use_directory_urls))
                source_editions[name] = edition
    apply_exclusions(files, config)
    return source_editions
