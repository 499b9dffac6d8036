"""Titles and descriptions are plain text wherever the theme inserts them."""

import json
from html.parser import HTMLParser

import pytest

from tests.support.build_helpers import build_strictly, read_page

TEXT = 'A 5" disk & <b>y</b> </title>'
SITE, DESCRIPTION, EDITION, TITLE, SUMMARY, SECTION, ENTRY, LINK = (
    f"{name} {TEXT}"
    for name in ("Site", "Description", "Edition", "Title", "Summary", "Section", "Entry", "Link")
)


class ParsedPage(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.attributes = set(), [], set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(attrs)

    def handle_data(self, data):
        self.texts.append(data.strip())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nav = ["index.md", {SECTION: ["meta.md", {ENTRY: "entry.md"}, "heading.md"]}]
    editions = [{"folder": "en", "name": EDITION}, {"folder": "zh-Hant"}, {"folder": "zh-Hans"}]
    config = {
        "site_name": SITE,
        "site_description": DESCRIPTION,
        "copyright": "<i>Ann</i>",
        "theme": {"name": "material", "features": ["navigation.footer", "navigation.path"]},
        "nav": [*nav, {LINK: "https://example.org/"}],
        "plugins": ["search", {"coursebook": {"editions": editions}}],
    }
    files = {f"docs/{edition['folder']}/index.md": "# Home" for edition in editions} | {
        "mkdocs.yml": json.dumps(config),
        "docs/en/meta.md": f"---\ntitle: {TITLE}\ndescription: {SUMMARY}\n---\nText.",
        "docs/en/entry.md": "Text.",
        "docs/en/heading.md": "# Q & `<b>`",
    }
    return build_strictly(tmp_path_factory.mktemp("titles"), files)


def test_titles_create_no_elements_on_any_page(site):
    for file in site.rglob("*.html"):
        assert "b" not in ParsedPage(file.read_text("utf-8")).tags, file


def test_head_header_and_menu_show_titles_as_text(site):
    parsed = ParsedPage(read_page(site, "en/meta/index.html"))
    assert {f"{TITLE} - {SITE}", SITE, EDITION, TITLE, SECTION, ENTRY, LINK} <= {*parsed.texts}
    assert {("content", SUMMARY), ("title", SITE), ("aria-label", SITE)} <= parsed.attributes
    parsed = ParsedPage(read_page(site, "en/entry/index.html"))
    assert f"{ENTRY} - {SITE}" in parsed.texts
    assert ("content", DESCRIPTION) in parsed.attributes


def test_footer_escapes_titles_once(site):
    attributes = ParsedPage(read_page(site, "en/entry/index.html")).attributes
    assert {("aria-label", f"Previous: {TITLE}"), ("aria-label", "Next: Q & <b>")} <= attributes


def test_root_and_error_pages_show_titles_as_text(site):
    assert {SITE, EDITION} <= {*ParsedPage(read_page(site)).texts}
    for path in ("404.html", "en/404.html"):
        assert SITE in ParsedPage(read_page(site, path)).texts


def test_search_index_holds_titles_as_text(site):
    index = json.loads(read_page(site, "en/search/index.js").partition("=")[2])
    titles = {section[1] for entry in index["pages"] for section in entry["sections"]}
    assert {TITLE, ENTRY, "Q & <b>"} <= titles


@pytest.mark.parametrize(
    ("edition", "credit"), [("en", "Made with"), ("zh-Hant", "製作"), ("zh-Hans", "制作")]
)
def test_footer_credit_uses_edition_language(site, edition, credit):
    footer = ParsedPage(read_page(site, f"{edition}/index.html").partition("<footer")[2])
    assert {credit, "Material for MkDocs", "Ann"} <= {*footer.texts}
    assert ("Made with" in footer.texts) == (edition == "en")
