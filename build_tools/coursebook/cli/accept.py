"""`coursebook accept`: records that translations are up to date with their originals."""

from pathlib import Path

from coursebook.i18n import staleness
from coursebook.mkdocs_plugin.driver import load_builder


def accept_translations(config_file: Path, paths: list[Path]) -> list[str]:
    """Accept the translations in `paths`, or all if it is empty. Return the updated paths."""
    builder = load_builder(config_file)
    accepted_paths = staleness.accept_translations(
        builder.book, builder.read_editions(), [path.resolve() for path in paths]
    )
    return list(map(builder.book.get_relative_path, accepted_paths))
