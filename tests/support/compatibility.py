"""The contract that links and saved work depend on, extracted from the built course.

At a release, `python -m tests.support.compatibility site` writes it to tests/course/released.txt.
"""

import json
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from coursebook.blocks.ids import compute_digest
from pysim.kit.controls.actions import Buttons, Entry
from pysim.kit.controls.choices import Choice
from pysim.kit.controls.numeric import Number, SteppedSlider
from pysim.kit.controls.texts import Text
from tests.support.course import (
    DOCS,
    EDITIONS,
    ROOT,
    get_page_path,
    list_chapters,
    load_figures,
    read_payload,
)
from tests.support.editable_api import describe_imported_api, extract_chapter_imports
from tests.support.states import list_fields

RELEASED_CONTRACT_FILE = ROOT / "tests/course/released.txt"


def _abbreviate_value(value):
    text = json.dumps(value, separators=(",", ":"))
    return text if len(text) <= 30 and " " not in text else f"#{compute_digest(text)}"


def _describe_field(field):
    """Yield the type of `field` and the values that it accepts."""
    yield type(field).__name__
    if isinstance(field, SteppedSlider):
        yield from map(_abbreviate_value, field.values)
    elif isinstance(field, Number):
        yield f"{field.low}..{field.high}/{field.step}"
    if isinstance(field, Text | Entry):
        yield f"limit={field.limit}"
    if isinstance(field, Text):
        yield from (
            f"{_abbreviate_value(value['preset'])}={_abbreviate_value(field.parse(value))}"
            for value in field.list_next_values(0)
        )
    if isinstance(field, Choice | Buttons):
        yield from map(_abbreviate_value, field.list_next_values(None))


@cache
def _describe_editable_file(path):
    return list(describe_imported_api((ROOT / path).read_text("utf-8")))


def _describe_page(site, language, name):
    """Yield the (subject, fact) pairs of the chapter `name`."""
    page = get_page_path(site, language, name)
    yield name, "page"
    has_payload = "data-coursebook=" in page.read_text("utf-8")
    payload = read_payload(page) if has_payload else {}
    for task in payload.get("tasks", []):
        yield f"{name}#{task['id']}", task["kind"]
        # A change of version invalidates saved results.
        if "version" in task:
            yield f"{name}#{task['id']}", f"version={task['version']}"
    markdown = (DOCS / language / f"{name}.md").read_text("utf-8")
    yield from describe_imported_api(extract_chapter_imports(markdown))
    for group in payload.get("groups", []):
        for spec in group["figures"]:
            for path, saved_name in spec["sources"].items():
                yield f"{name}#{spec['figure']['id']}", f"edit={saved_name}"
                yield from _describe_editable_file(path)
        ids = [figure_spec["figure"]["id"] for figure_spec in group["figures"]]
        for key, start in group["starts"].items():
            yield f"{name}#{ids[0]}/{key}", f"start={_abbreviate_value(start)}"
        for figure_id in ids:
            yield f"{name}#{figure_id}", f"state={ids[0]}"
            placed_figure = load_figures(language, name)[figure_id]
            with placed_figure.use_language():
                for key, action, field in list_fields(placed_figure.figure):
                    subject = f"{name}#{ids[0]}/{action or key}"
                    yield from [(subject, fact) for fact in _describe_field(field)]
                    if action:
                        yield subject, f"log={key}"


def collect_current_contract(site):
    """Return the (subject, edition, fact) triples of the built `site`."""
    return {
        (subject, language, fact)
        for language in EDITIONS
        for name in list_chapters(language)
        for subject, fact in _describe_page(site, language, name)
    }


def read_released_contract():
    """Return the released triples.

    Each line is a subject followed by its facts. A fact with an `EDITION@` prefix applies only to
    that edition.
    """
    triples = set()
    for subject, *facts in map(str.split, RELEASED_CONTRACT_FILE.read_text("utf-8").splitlines()):
        for edition, _separator, fact in (entry.rpartition("@") for entry in facts):
            triples |= {
                (subject, language, fact) for language in ([edition] if edition else EDITIONS)
            }
    return triples


def _write_released_contract(triples):
    lines = defaultdict(set)
    for subject, language, fact in triples:
        is_common = all((subject, edition, fact) in triples for edition in EDITIONS)
        lines[subject].add(fact if is_common else f"{language}@{fact}")
    text = "".join(f"{subject} {' '.join(sorted(lines[subject]))}\n" for subject in sorted(lines))
    RELEASED_CONTRACT_FILE.write_text(text, "utf-8")


if __name__ == "__main__":
    _write_released_contract(collect_current_contract(Path(sys.argv[1])))
