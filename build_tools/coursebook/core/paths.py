"""The location of a book's build cache."""

from pathlib import Path


def get_cache_directory(root_directory: Path, name: str) -> Path:
    """Return the cache directory `name`. Create it, ignored by git, if it does not exist."""
    directory = root_directory / ".cache" / "coursebook" / name
    if not directory.is_dir():
        directory.mkdir(parents=True, exist_ok=True)
        directory.with_name(".gitignore").write_text("*\n")
    return directory
