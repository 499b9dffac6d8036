"""The paths of a built site."""

from pathlib import Path

ASSET_DIRECTORY = "assets/coursebook/"
STUDENT_COPY_MARKER = ASSET_DIRECTORY + "student-copy.txt"


def list_site_files(output_directory: Path) -> frozenset[str]:
    """Return the relative POSIX path of every file in `output_directory`."""
    files = (file for file in output_directory.rglob("*") if file.is_file())
    return frozenset(file.relative_to(output_directory).as_posix() for file in files)
