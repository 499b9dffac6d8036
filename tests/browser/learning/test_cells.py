"""Cells and exercises in a browser."""

import json
import re
import threading
import zipfile

import pytest
from selenium.webdriver import Keys

from coursebook.assets import load_asset_manifest
from tests.support.books import run_coursebook
from tests.support.static_host import StaticHost

# Modules that are private, are Easter eggs, are for Windows, or need other processes or
# interpreters.
UNSUPPORTED = re.compile(
    r"^_|__main__|^this|^antigravity|windows|mbcs|oem|^multiprocessing\.|^concurrent.*interpreter"
)
INFINITE_LOOP = "print('going')\nwhile True: pass"


def start_run(learner, block, code, expected_output="going"):
    learner.set_code(block, code)
    learner.press_button(block, "run")
    learner.wait_until(lambda: expected_output in learner.get_cell_output(block))


def test_editor_and_user_runtime_load_only_on_use(cells, host):
    def list_loaded_bundles():
        names = cells.execute_script(
            "return performance.getEntriesByType('resource').map((item) => item.name)"
        )
        return set(re.findall(r"/coursebook/(learning|editor|sanitize|rest)\.", " ".join(names)))

    assert (cells.get_cell_output("#first"), list_loaded_bundles()) == ("built 6\n", {"learning"})
    cells.wait_until(lambda: cells.count_workers() == 1)
    cells.open_page(host.url + "models/")
    assert list_loaded_bundles() == set()


def test_cell_sees_names_from_cells_above_and_reset_restores_original(cells):
    assert cells.run_code("#second") == "42\n"
    assert cells.run_code("#first", "import math\nx = math.pi = print = 3") == ""
    assert cells.run_code("#second", "print(x, math.pi > 3)") == "3 True\n"
    cells.press_button("#first", "reset")
    cells.wait_until(lambda: cells.get_cell_output("#first") == "built 6\n")
    assert cells.get_code("#first") == 'x = 6\nprint("built", x)'
    assert cells.run_code("#second", "print(x)") == "6\n"
    assert not cells.get_console_errors()


@pytest.mark.parametrize("code", [INFINITE_LOOP, "import time\nprint('going')\ntime.sleep(600)"])
def test_stop_ends_run_that_does_not_block_figures(cells, code):
    assert not cells.execute_script("return 'SharedArrayBuffer' in window")
    start_run(cells, "#first", code)
    cells.fill_control("#growth [name=length]", 5)
    assert "32" in cells.get_output("growth")
    cells.press_button("#second", "run")
    assert "Waiting" in cells.get_text("#second .cb-result")
    cells.press_button("#first", "stop")
    assert "forgotten its variables" in cells.wait_for_run("#first")
    assert "Stopped" in cells.wait_for_run("#second")
    assert (cells.get_code("#first"), cells.get_attribute("#first", "data-status")) == (
        code,
        "idle",
    )
    assert cells.run_code("#second") == "42\n"


def test_stop_works_while_runtime_is_downloading(learner, site):
    download_gate = threading.Event()
    with StaticHost(site) as host:
        host.intercept = lambda _handler, path: "/rest." in path and not download_gate.wait(60)
        learner.open_page(host.url + "cells/")
        learner.set_code("#first", INFINITE_LOOP)
        learner.press_button("#first", "run")
        assert "Starting" in learner.get_text("#first .cb-result")
        learner.press_button("#first", "stop")
        assert "Stopped" in learner.wait_for_run("#first")
        download_gate.set()
        assert learner.run_code("#second") == "42\n"


def test_stop_works_on_file_url(learner, site, tmp_path):
    result = run_coursebook(site.parent, "offline", "-o", tmp_path / "book.zip")
    assert result.returncode == 0, result.stdout
    zipfile.ZipFile(tmp_path / "book.zip").extractall(tmp_path / "我的 課程")
    learner.open_page(next(tmp_path.glob("*/*/cells.html")).as_uri())
    start_run(learner, "#first", INFINITE_LOOP)
    learner.press_button("#first", "stop")
    learner.wait_for_run("#first")
    assert (
        learner.run_code("#first", "import fractions\nfractions.Fraction(2, 4)") == "Fraction(1, 2)"
    )
    learner.run_code("#double", "def double(n): return n + n")
    assert learner.get_text(".md-nav--primary .cb-done") == "1/1"
    learner.execute_script("localStorage.clear()")


def test_infinite_output_is_truncated_and_stoppable(cells):
    start_run(cells, "#first", "while True: print(1)", "too much output")
    cells.press_button("#first", "stop")
    assert cells.wait_for_run("#first").count("1\n") == 1000


def test_runtime_failure_is_explained_and_next_run_succeeds(cells):
    expected_messages = {
        "input('Name? ')": "input() cannot ask",
        "exit()": "called exit()",
        "def f(): f()\nf()": "too deep",
        "class A:\n def __repr__(self): return repr(self)\nA()": "too deep, and Python had",
        "import os\nos._exit(0)": "ended Python itself",
        "kept = []\nwhile True: kept.append(bytes(2**28))": "ran out of memory",
        "import numpy": "numpy is not available here",
        "import threading\nthreading.Thread(target=print).start()": "Threads are not available",
        "import subprocess\nsubprocess.run(['true'])": "other programs are not available",
        "import multiprocessing\nmultiprocessing.Pool(2)": "other programs are not available",
        "import zoneinfo\nzoneinfo.ZoneInfo('Asia/Taipei')": "no named time zones",
    }
    for code, message in expected_messages.items():
        assert message in cells.run_code("#first", code), code
        assert cells.run_code("#second", "print(1 + 1)") == "2\n", code
    assert cells.get_status("growth") == "live"


def test_network_access_reports_unavailable(cells, host):
    fetch = f"import urllib.request\nurllib.request.urlopen('{host.url}asked-by-python')"
    assert "The network and other programs are not" in cells.run_code("#first", fetch)
    assert "/asked-by-python" not in host.requests


def test_full_stdlib_imports_and_works_in_cell(cells):
    names = [
        name for name in sorted(load_asset_manifest().all_modules) if not UNSUPPORTED.search(name)
    ]
    assert len(names) > 400
    code = f"""
import importlib, json, warnings
warnings.simplefilter("ignore")
failed = dict()
for name in {names}:
    try: importlib.import_module(name)
    except Exception as error: failed[name] = repr(error)
print(json.dumps(failed))
"""
    assert json.loads(cells.run_code("#first", code).splitlines()[-1]) == {}
    code = """
import asyncio, decimal, hashlib, sqlite3, time, zlib
async def twice(n):
    await asyncio.sleep(0.01)
    return 2 * n
async def main():
    return await asyncio.gather(twice(1), twice(2))
began = time.monotonic()
time.sleep(0.05)
print(time.monotonic() - began >= 0.049, asyncio.run(main()))
print("中".encode("big5").hex(), "中".encode("gbk").hex(), hashlib.sha256().hexdigest()[:4])
print(sqlite3.connect(":memory:").execute("select 6 * 7").fetchone(), decimal.Decimal("0.1") * 3)
"""
    assert cells.run_code("#first", code) == "True [2, 4]\na4a4 d6d0 e3b0\n(42,) 0.3\n"


def test_exercise_result_follows_latest_check(cells):
    assert cells.run_code("#double") == "Twice four is eight.double(4) gave None"
    assert cells.get_attribute("#double", "data-result") == "fail"
    assert "Twice four" in cells.get_text("#double [role=status].cb-result")
    cells.run_code("#double", "def double(n):\n    return n * 2")
    assert cells.get_attribute("#double", "data-result") == "pass"
    assert "42" in cells.get_text("#double .cb-readout")
    assert "NameError" in cells.run_code("#double", "# all gone")
    assert cells.get_attribute("#double", "data-result") == "fail"


def test_editor_captures_keys_and_releases_focus_on_escape(cells):
    cells.focus_editor("#second")
    assert cells.is_visible("#second .cb-keys") and "Esc leaves" in cells.get_text(
        "#second .cb-keys"
    )
    cells.send_control_key("a")
    cells.send_keys("if 1:", Keys.ENTER, "s = f = n = p = 4, 1 / 2.0", Keys.ENTER, Keys.TAB)
    assert cells.get_code("#second") == "if 1:\n    s = f = n = p = 4, 1 / 2.0\n        "
    cells.send_keys(Keys.BACKSPACE, "print(s)")
    cells.send_control_key(Keys.ENTER)
    assert cells.wait_for_run("#second") == "(4, 0.5)\n"
    cells.send_keys(Keys.ESCAPE, "n")
    assert cells.execute_script("return document.activeElement.matches('#second [name=run]')")
    assert cells.driver.current_url.endswith("/cells/")

    expected_code = cells.get_code("#second")
    cells.execute_script("document.querySelector('#first [name=reset]').focus()")
    cells.send_keys(Keys.TAB, Keys.TAB)
    assert cells.execute_script("return document.activeElement.matches('#second [name=run]')")
    assert cells.get_code("#second") == expected_code


@pytest.mark.parametrize("has_editor", [True, False], ids=["codemirror", "plain-box"])
def test_ime_composition_inserts_text_without_running_cell(learner, site, has_editor):
    with StaticHost(site) as host:
        host.intercept = lambda handler, path: (
            not has_editor and "/editor." in path and not handler.send_reply(b"", status=404)
        )
        learner.open_page(host.url + "cells/")
        learner.focus_editor("#second") if has_editor else learner.click("#second textarea")
        assert (
            learner.execute_script("return document.activeElement.getAttribute('autocorrect')")
            == "off"
        )
        learner.send_control_key("a")
        learner.send_keys("'")
        send_cdp_command = learner.driver.execute_cdp_cmd
        send_cdp_command(
            "Input.imeSetComposition", {"text": "ji", "selectionStart": 2, "selectionEnd": 2}
        )
        for key, modifiers in (("Enter", 8), ("Escape", 0)):
            event = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
            send_cdp_command("Input.dispatchKeyEvent", event | {"modifiers": modifiers})
        send_cdp_command("Input.insertText", {"text": "記憶"})
        learner.send_keys("'")
        learner.wait_until(lambda: learner.get_code("#second") == "'記憶'")
        assert learner.get_cell_output("#second") == "42\n"
        assert learner.run_code("#second") == "'記憶'"


def test_navigation_during_run_terminates_worker_and_remounts_on_return(cells):
    start_run(cells, "#first", INFINITE_LOOP)
    cells.click('.md-nav--primary a[href$="/models/"]')
    cells.wait_for_element("#owner[data-status=live]")
    cells.wait_until(lambda: cells.count_workers() == 1)
    cells.driver.back()
    cells.wait_for_element("#first .cm-content")
    assert (cells.get_code("#first"), cells.get_cell_output("#first")) == (INFINITE_LOOP, "")
    assert (
        cells.execute_script(
            "return getComputedStyle(document.querySelector('.cm-line')).whiteSpace"
        )
        == "pre"
    )
    assert len(cells.find_elements(".cb-work")) == 1
    assert cells.run_code("#second") == "42\n"


def test_print_layout_does_not_clip_long_code_or_output(cells):
    code = "\n".join(f"print({n}, '{'wide ' * 40}')" for n in range(300))
    cells.run_code("#first", code)
    cells.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert cells.is_visible("#first [data-source] pre") and not cells.is_visible(
        "#first .cm-editor"
    )
    assert cells.get_code("#first") == code
    find_clipped_elements = """
      return [...document.querySelectorAll("#first :is([data-source], [data-said])")].filter(
        (box) => box.scrollHeight - box.clientHeight + box.scrollWidth - box.clientWidth > 2)"""
    assert not cells.execute_script(find_clipped_elements)
