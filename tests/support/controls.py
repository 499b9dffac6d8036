"""Operates the controls of any figure until its output changes, so widgets need no custom test."""

from pathlib import Path

from tests.support.page_driver import TIMEOUT_SECONDS

_SCRIPT = (
    Path(__file__).with_name("try_controls.mjs").read_text("utf-8").replace("export ", "")
    + "exerciseAllFigures().then(arguments[0], (error) => arguments[0]({failed: String(error)}))"
)


def change_every_output(page_driver):
    """Exercise all figures on the page, and return {figure id: "changed" or "has no controls"}."""
    page_driver.wait_for_figures()
    page_driver.driver.set_script_timeout(TIMEOUT_SECONDS)
    outcomes = page_driver.driver.execute_async_script(_SCRIPT)
    failures = {
        figure_id: outcome
        for figure_id, outcome in outcomes.items()
        if outcome not in ("changed", "has no controls")
    }
    assert not failures, f"{page_driver.driver.current_url}: {failures}"
    return outcomes
