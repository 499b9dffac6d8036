import re

import pytest

from tests.support.course import DOCS, EDITIONS, ROOT

READING = re.compile(r"^- [^\n]+? \((?:\d{4}|n\.d\.)\)\. (?:\[(.+?)\]\(|\*?([^*.]+))", re.MULTILINE)
# "Tulving (1985)", "(Lewis et al. 2020)", "Packer 等人，2023": the last name before a year.
CITATION = re.compile(
    r"([A-Z][A-Za-z-]+)(?: et al\.| and colleagues|[’']s| 等人?| 及其?同事)?[,，]? ?[(（]?"
    r"((?:18|19|20)\d\d)[)）;；]"
)


def read_page(language, name):
    return (DOCS / language / name).read_text("utf-8")


def read_numbered_chapters(language):
    return {path.name: path.read_text("utf-8") for path in (DOCS / language).glob("[0-9]*.md")}


def read_bibliography_entries(language):
    return [
        line for line in read_page(language, "bibliography.md").splitlines() if line[:2] == "- "
    ]


@pytest.mark.parametrize("language", EDITIONS)
def test_every_reading_is_listed_with_link_to_its_chapter(language):
    missing = []
    for name, prose in read_numbered_chapters(language).items():
        readings = prose.rpartition("\n## ")[2]
        titles = ["".join(groups) for groups in READING.findall(readings)]
        assert len(titles) == readings.count("\n- ") > 0, f"{name}: a reading has another form"
        linked = "\n".join(
            line for line in read_bibliography_entries(language) if f"]({name})" in line
        ).casefold()
        missing += [(name, title) for title in titles if title.casefold() not in linked]
    assert missing == []


@pytest.mark.parametrize("language", EDITIONS)
def test_every_inline_citation_is_listed(language):
    prose = "\n".join(read_numbered_chapters(language).values())
    cited = set(CITATION.findall(prose))
    assert {("Packer", "2023"), ("Bartlett", "1932")} <= cited
    listed = [line.partition(").")[0] for line in read_bibliography_entries(language)]
    missing = [
        citation
        for citation in cited
        if not any(all(field in line for field in citation) for line in listed)
    ]
    assert missing == []
    links = set(re.findall(r"\]\((https?://\S+?)\)", prose))
    assert [link for link in links if link not in read_page(language, "bibliography.md")] == []


@pytest.mark.parametrize("language", EDITIONS)
def test_every_measured_model_is_listed(language):
    data = "".join(path.read_text("utf-8") for path in (ROOT / "pysim/data").glob("*.json"))
    measured = set(re.findall(r'"model": "([\w.-]+/[\w.-]+)"', data))
    assert measured == set(
        re.findall(r"^- `(.+)`$", "\n".join(read_bibliography_entries(language)), re.M)
    )
