"""`coursebook serve` updates an open page without reloading it."""

from tests.support.books import write_book
from tests.support.build_helpers import make_widget_block, make_widget_module
from tests.support.dev_server import DevServerProcess

FILLER = "Text.\n\n" * 60


def test_live_reload_preserves_scroll_position_state_and_document(tmp_path, page_driver):
    files = {
        "docs/index.md": FILLER + make_widget_block("product") + FILLER,
        "product.py": make_widget_module("product", "n * model.FACTOR", "import model"),
        "model.py": "FACTOR = 10",
    }

    def wait_for_output(text):
        page_driver.wait_until(
            lambda: (
                page_driver.has_element("#product") and text in page_driver.get_output("product")
            ),
            text,
        )

    with DevServerProcess(write_book(tmp_path, files)) as preview:
        page_driver.open_page(preview.url)
        page_driver.fill_control("#product [name=n]", 4)
        page_driver.execute_script("window.isSameDocument = true; scrollTo(0, 1500)")

        preview.save_file("docs/index.md", files["docs/index.md"] + "Zebras.")
        page_driver.wait_until(lambda: "Zebras" in page_driver.get_text("article"))
        wait_for_output("40")
        preview.save_file("model.py", "FACTOR = 11")
        wait_for_output("44")
        preview.save_file("model.py", "FACTOR = <b>")
        page_driver.wait_for_element("[data-preview] details[open]")
        assert "FACTOR = <b>" in page_driver.get_text("[data-preview]")
        preview.save_file("model.py", "FACTOR = 12")
        wait_for_output("48")

        page_driver.fill_control("#product [name=n]", 5)
        wait_for_output("60")
        assert not page_driver.has_element("[data-preview] details")
        assert page_driver.execute_script("return [window.isSameDocument, scrollY]") == [True, 1500]
        assert page_driver.get_console_errors() == []
