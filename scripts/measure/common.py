"""Helpers for all measurements: model provenance, and reading and writing data files."""

import json
from pathlib import Path
from typing import Any

DATA_DIRECTORY = Path(__file__).parents[2] / "pysim" / "data"
LANGUAGES = sorted(file.suffixes[0][1:] for file in DATA_DIRECTORY.glob("library.*.json"))


def get_provenance(model: str, method: str) -> dict[str, str]:
    """Return the model's name, its revision and `method`, to store with the measured data.

    The revision is the name of the Hugging Face cache directory, which is a commit hash.
    """
    # Imported here, so that a script with no model runs without the `measure` extra.
    from huggingface_hub import hf_hub_download

    revision = Path(hf_hub_download(model, "config.json")).parent.name
    return {"model": model, "revision": revision, "method": method}


def read_data(name: str) -> Any:
    return json.loads((DATA_DIRECTORY / name).read_text("utf-8"))


def write_data(name: str, data: dict[str, Any]) -> None:
    """Write `data` as JSON with one line per top-level key: compact, but readable in a diff."""
    lines = [
        f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in data.items()
    ]
    (DATA_DIRECTORY / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")
    print(f"wrote pysim/data/{name}")
