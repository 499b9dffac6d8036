"""Extracts the OpenCC tables that search uses to match a Chinese term in either script."""

from pathlib import Path


def _read_table(directory: Path, name: str) -> dict[str, list[str]]:
    lines = (directory / f"{name}.txt").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if "\t" in line and not line.startswith("#"))
    return {key: values.split() for key, values in rows}


def build_han_tables(directory: Path) -> dict[str, object]:
    """Return `characters` (Traditional to Simplified) and `terms` (mainland and Taiwan pairs)."""
    characters = {key: values[0] for key, values in _read_table(directory, "TSCharacters").items()}
    for standard, (taiwan, *_others) in _read_table(directory, "TWVariants").items():
        simplified = characters.get(standard, standard)
        if taiwan not in characters and taiwan != simplified:
            characters[taiwan] = simplified
    phrases = _read_table(directory, "TWPhrases").items()
    return {
        "characters": {key: value for key, value in characters.items() if key != value},
        "terms": [[mainland, taiwan] for mainland, words in phrases for taiwan in words],
    }
