"""Navigation between pages and within a page."""

from tests.support.fault_injection import add_init_script, wait_for_mark
from tests.support.figures_book import click_and_wait, follow_link


def test_link_to_static_html_file_opens_it(page_driver, host):
    page_driver.open_page(host.url + "plain/")
    follow_link(page_driver, host.url + "own.html")
    page_driver.wait_for_element("#own")


def test_instant_navigation_reuses_python_and_mounts_figures_once(page, host):
    click_and_wait(page, "#basket [value=pear]")
    page.execute_script("window.isSameDocument = true")
    host.requests.clear()
    page.click("article a[href*=two]")
    page.wait_for_element("#square[data-status=live]")
    assert page.get_output("basket") == "1 kg"
    page.driver.back()
    page.wait_for_element("#echo[data-status=live]")
    page.wait_for_figures()
    click_and_wait(page, "#basket [value=apple]")
    assert page.get_output("basket") == "1 pear apple kg"
    assert page.execute_script("return window.isSameDocument")
    assert not [path for path in host.requests if ".bin" in path]
    assert not page.get_console_errors()


def test_return_visit_runs_page_script_once_before_body(page, host):
    wait_for_mark(page, "python-stored")
    script = "document.querySelector('script[data-book]')"
    record_order = (
        f"if (document.body) window.ranFirst ??= Boolean({script}?.hasRun) && !{script}.async"
    )
    observe = "observe(document, {childList: true, subtree: true})"
    add_init_script(page, f"new MutationObserver(() => {{ {record_order} }}).{observe}")
    page.open_page(host.url)
    assert page.execute_script("return ranFirst")
    page.click("article a[href*=two]")
    page.wait_for_element("#square[data-status=live]")
    page.driver.back()
    page.wait_for_element("#echo[data-status=live]")
    page.wait_for_figures()
    assert len(page.find_elements("#basket .cb-tip")) == 1
    assert page.execute_script("return ranFirst")
    assert not page.get_console_errors()


def test_fragment_link_does_not_refetch_page(page):
    page.execute_script("window.requests = 0; XMLHttpRequest.prototype.send = () => requests++")
    page.execute_script("addEventListener('hashchange', () => (window.hasMoved = true))")
    page.execute_script("location.hash = 'echo'")
    page.wait_until(lambda: page.execute_script("return window.hasMoved"))
    assert page.execute_script("return requests") == 0
