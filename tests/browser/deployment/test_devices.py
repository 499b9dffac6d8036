"""Device detection in Pyodide, and the state that a memory snapshot must not restore."""

import pytest

from tests.support.books import build_book
from tests.support.fault_injection import add_init_script, wait_for_mark
from tests.support.static_host import StaticHost

IPHONE_USER_AGENT = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15"
MAC_USER_AGENT = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15"
# Pyodide's trampoline crashes iOS. It is the only module that Pyodide instantiates itself.
WATCH_TRAMPOLINES = """
window.trampolineCount = 0;
const workerPrelude = `navigator.__defineGetter__("platform", () => "${navigator.platform}");
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {construct(Instance, args) {
  const instance = new Instance(...args);
  if (instance.exports.trampoline_call) postMessage({type: "line", line: "trampoline"});
  return instance;
}});`;
window.Worker = class extends Worker {
  constructor(url, options) {
    super(url.replace(",", "," + encodeURIComponent(workerPrelude)), options);
    this.addEventListener("message", ({data}) => (trampolineCount += data?.line === "trampoline"));
  }
};
"""
# The snapshot preload terminates its worker after storing a snapshot, or after getting none.
WATCH_SNAPSHOT_WORKER = """
window.Worker = class extends Worker {
  postMessage(...args) {
    this.isSnapshotWorker ||= args[0]?.command === "createSnapshot";
    super.postMessage(...args);
  }
  terminate() { super.terminate(); window.isSnapshotPreloadDone ||= this.isSnapshotWorker; }
};
"""
FIGURE_TEMPLATE = """
```python mode="widget"
import time
from pysim.kit import widget, slider
%s

@widget("Probe", basis="computed")
def probe(n=slider("N", 0, 10**6, start=0)):
    return str(%s)
```
"""
BOOK_FILES = {
    "docs/index.md": FIGURE_TEMPLATE % ("", "time.timezone"),
    "docs/open.md": FIGURE_TEMPLATE
    % ("FILE = open('n.txt', 'rb', 0)", "FILE.seek(0) or FILE.read()"),
    "n.txt": "seven",
}


@pytest.fixture
def host(cached_directory):
    with StaticHost(
        cached_directory("devices", lambda directory: build_book(directory, BOOK_FILES)) / "site"
    ) as static_host:
        yield static_host


def send_emulation_command(page_driver, command, **options):
    page_driver.driver.execute_cdp_cmd(f"Emulation.{command}", options)


def render_probe(page_driver, url):
    page_driver.open_page(url)
    page_driver.fill_control("#probe [name=n]", 123_457)
    assert (page_driver.get_status("probe"), page_driver.get_notice("probe")) == ("live", "")
    return page_driver.get_output("probe")


@pytest.mark.parametrize(
    ("user_agent", "platform", "has_touch", "is_ios"),
    [
        (IPHONE_USER_AGENT, "iPhone", True, True),
        (MAC_USER_AGENT, "MacIntel", True, True),
        (MAC_USER_AGENT, "MacIntel", False, False),
    ],
    ids=["iPhone", "iPad", "Mac"],
)
def test_trampoline_is_compiled_except_on_ios(
    page_driver, host, user_agent, platform, has_touch, is_ios
):
    send_emulation_command(
        page_driver, "setUserAgentOverride", userAgent=user_agent, platform=platform
    )
    send_emulation_command(
        page_driver, "setTouchEmulationEnabled", enabled=has_touch, maxTouchPoints=5
    )
    add_init_script(page_driver, WATCH_TRAMPOLINES)
    render_probe(page_driver, host.url)
    assert (page_driver.execute_script("return trampolineCount") == 0) == is_ios


def test_snapshot_is_not_restored_after_user_agent_changes_to_ios(page_driver, host):
    expected_output = render_probe(page_driver, host.url)
    wait_for_mark(page_driver, "python-stored")
    send_emulation_command(page_driver, "setUserAgentOverride", userAgent=IPHONE_USER_AGENT)
    assert render_probe(page_driver, host.url) == expected_output


def test_snapshot_is_not_restored_in_another_time_zone(page_driver, host):
    for zone, seconds_west in (("Asia/Taipei", "-28800"), ("Asia/Tokyo", "-32400")):
        send_emulation_command(page_driver, "setTimezoneOverride", timezoneId=zone)
        assert render_probe(page_driver, host.url) == seconds_west
        wait_for_mark(page_driver, "python-stored")


def test_module_with_open_file_works_on_return_visit(page_driver, host):
    add_init_script(page_driver, WATCH_SNAPSHOT_WORKER)
    assert render_probe(page_driver, host.url + "open/") == "b'seven'"
    page_driver.wait_until(
        lambda: page_driver.execute_script("return window.isSnapshotPreloadDone")
    )
    assert render_probe(page_driver, host.url + "open/") == "b'seven'"
