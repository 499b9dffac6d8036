"""The root page's redirect and the edition switcher, in a book whose original is not English."""

import zipfile

import pytest

from tests.support.books import SQUARE, build_book, run_coursebook
from tests.support.static_host import StaticHost

CONFIG = """
site_name: Test
theme: {name: material}
plugins:
  - search
  - coursebook:
      editions:
        - {folder: english, language: en}
        - {folder: zh-Hant, original: true}
        - {folder: zh-Hans}
"""


@pytest.fixture(scope="session")
def book(cached_directory):
    def build_site_and_zip(directory):
        files = {"mkdocs.yml": CONFIG, "docs/zh-Hant/only.md": "# 只有原文"}
        for edition in ("english", "zh-Hant", "zh-Hans"):
            files[f"docs/{edition}/index.md"] = "# Home\n\n[On](<第 1 章.md>)"
            files[f"docs/{edition}/第 1 章.md"] = f"# {edition}\n{SQUARE}"
        build_book(directory, files)
        assert run_coursebook(directory, "offline", "-o", "book.zip").returncode == 0
        with zipfile.ZipFile(directory / "book.zip") as archive:
            archive.extractall(directory / "unzipped")

    return cached_directory("editions", build_site_and_zip)


@pytest.fixture
def root_url(book):
    with StaticHost(book / "site", prefix="/a/b/") as host:
        yield host.url


@pytest.mark.parametrize(
    ("languages", "edition"),
    [("zh-TW", "zh-Hant"), ("zh-HK", "zh-Hant"), ("fr,zh-CN", "zh-Hans"), ("de", "english")],
)
def test_root_redirects_to_browser_language(page_driver, root_url, languages, edition):
    override = {"userAgent": "Test", "acceptLanguage": languages}
    page_driver.driver.execute_cdp_cmd("Emulation.setUserAgentOverride", override)
    page_driver.driver.get(root_url)
    page_driver.wait_until(lambda: page_driver.driver.current_url != root_url)
    assert page_driver.driver.current_url == f"{root_url}{edition}/"


def test_root_and_switcher_work_without_javascript(page_driver, root_url):
    page_driver.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    page_driver.driver.get(root_url)
    page_driver.find_element("a[lang^=zh-Hans]").click()
    page_driver.find_element("article p a").click()
    page_driver.find_element(".cb-editions summary").click()
    page_driver.find_element(".cb-editions a[lang=en]").click()
    assert page_driver.find_element("h1").text.startswith("english")


@pytest.mark.parametrize("is_offline", [False, True])
def test_switcher_preserves_page_and_figure_state(page_driver, book, root_url, is_offline):
    [extracted_directory] = (book / "unzipped").iterdir()
    page_driver.open_page(
        (extracted_directory / "english/index.html").as_uri()
        if is_offline
        else root_url + "english/"
    )
    page_driver.click("article p a")
    page_driver.wait_for_element("#square[data-status=live]")
    page_driver.fill_control("#square [name=n]", 12)
    page_driver.execute_script("sessionStorage.clear(); Storage.prototype.setItem = () => {}")
    page_driver.find_element(".cb-editions summary").click()
    page_driver.wait_for_element(".cb-editions a[href*='#state=']")
    page_driver.find_element(".cb-editions a[lang^=zh-Hant]").click()
    page_driver.wait_for_element("html[lang=zh-Hant-TW] #square[data-status=live]:not([aria-busy])")
    assert page_driver.get_text("h1").startswith("zh-Hant")
    assert page_driver.get_output("square") == "Area 144"
    assert page_driver.get_text("#square [name=reset]") == "重設"


def test_page_uses_messages_and_fonts_of_its_language(page_driver, root_url):
    page_driver.open_page(root_url + "zh-Hans/第 1 章/#state=damaged")
    page_driver.wait_until(lambda: page_driver.get_notice("square"))
    assert page_driver.get_notice("square").startswith("这个链接已损坏")
    assert (
        page_driver.find_element("h1")
        .value_of_css_property("font-family")
        .startswith('"PingFang SC"')
    )


def test_untranslated_page_shows_original_with_notice(page_driver, root_url):
    page_driver.open_page(root_url + "english/only/")
    assert "has not been translated" in page_driver.get_text("article .admonition")
    assert page_driver.get_text("article [lang=zh-Hant-TW] h1").startswith("只有原文")
