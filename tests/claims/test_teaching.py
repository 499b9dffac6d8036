import re
import shlex

import pytest

from coursebook.cli.main import main
from tests.support.course import DOCS, EDITIONS, list_chapters


@pytest.fixture(params=EDITIONS)
def guide(request):
    return (DOCS / request.param / "teaching.md").read_text("utf-8")


def parse_routes(guide):
    """Return (minutes in the heading, section text) for each route in `guide`."""
    sections = re.split(r"\n#{2,3} ", guide)
    timed = [section for section in sections if "\n| 0–" in section]
    return [(int(re.search(r"\d+", section)[0]), section) for section in timed]


def get_linked_chapters(route):
    return sorted({int(number) for number in re.findall(r"\]\((\d\d)-", route)})


def test_route_schedules_cover_full_duration_without_gaps(guide):
    assert [minutes for minutes, _route in parse_routes(guide)] == [180, 60, 60, 60]
    for minutes, route in parse_routes(guide):
        starts, ends = zip(*re.findall(r"\n\| (\d+)–(\d+) ", route), strict=True)
        assert [*starts, str(minutes)] == ["0", *ends]


def test_one_hour_routes_cover_every_chapter_except_lab(guide):
    (_minutes, afternoon), *hours = parse_routes(guide)
    assert get_linked_chapters(afternoon.partition("\n| 0–")[2]) == [2, 3, 4, 6, 9, 11]
    numbers = [int(name[:2]) for name in list_chapters() if name[0].isdigit()]
    assert get_linked_chapters("".join(route for _minutes, route in hours)) == [
        n for n in numbers if n != 11
    ]


def test_guide_commands_are_accepted_by_cli(guide):
    commands = re.findall(r"(?:`|^)coursebook ([a-z][^`\n]*)", guide, re.MULTILINE)
    assert len(commands) == 4
    for name, *arguments in map(shlex.split, commands):
        main.commands[name].make_context(name, arguments)
