"""Data files that the build bundles into each page whose widgets use them."""

import json
import os
from collections.abc import Collection
from typing import Any

from pysim.kit.i18n import language


class DataFile:
    """A data file, at the path `name` relative to the module file `beside`.

    Assign it at the module's top level, where the build discovers it. `{language}` in `name` is
    replaced by the current language, so a page includes only the data for its language.
    """

    def __init__(self, beside: str, name: str) -> None:
        # Importing pathlib would increase every page's startup time.
        self._path_template = os.path.join(os.path.dirname(beside), name)  # noqa: PTH118, PTH120
        self._cache: dict[object, Any] = {}

    @property
    def path(self) -> str:
        return os.path.normpath(self._path_template.replace("{language}", language()))

    def text(self) -> str:
        """Return the file's content, decoded as UTF-8 without a byte order mark."""
        with open(self.path, encoding="utf-8-sig") as file:  # noqa: PTH123
            return file.read()

    def json(self) -> Any:
        """Return the parsed JSON. The result is cached and shared, so do not mutate it."""
        path = self.path
        if path not in self._cache:
            self._cache[path] = json.loads(self.text())
        return self._cache[path]

    def rows(
        self,
        *,
        decimal: str | None = None,
        text: Collection[str] = (),
        delimiter: str | None = None,
        header_line: int | None = None,
    ) -> list[dict[str, Any]]:
        """Return the rows of a CSV file as {heading: value}. See `read_table` for the options.

        The rows are cached and shared, so do not mutate them.
        """
        from pysim.kit.csv_reader import read_table  # lazy: not in the startup core

        cache_key = self.path, decimal, delimiter, header_line, *text
        if cache_key not in self._cache:
            with open(self.path, encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
                self._cache[cache_key] = read_table(
                    file.read(), decimal, text, delimiter=delimiter, header_line=header_line
                )
        return list(self._cache[cache_key])
