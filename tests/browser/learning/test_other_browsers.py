"""The user runtime starts from the figure runtime's snapshot, which depends on the browser."""

import pytest

from tests.support.browsers import launch_browser
from tests.support.learning import LearningPageDriver


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_cell_runs_again_after_stop(engine, shared_host):
    driver = launch_browser(engine)
    try:
        learner = LearningPageDriver(driver)
        learner.open_page(shared_host.url + "cells/")
        learner.wait_until(
            lambda: learner.execute_script(
                "return performance.getEntriesByName('python-stored').length"
            )
        )
        assert learner.run_code("#second") == "42\n"
        learner.focus_editor("#first")
        learner.send_control_key("a")
        learner.send_keys("while True: pass")
        learner.press_button("#first", "run")
        learner.wait_until(lambda: "Running" in learner.get_text("#first .cb-result"))
        learner.press_button("#first", "stop")
        assert "Stopped" in learner.wait_for_run("#first")
        assert learner.run_code("#second") == "42\n"
    finally:
        driver.quit()
