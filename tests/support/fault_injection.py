"""Fault injection and instrumentation for a Chromium tab and for a StaticHost."""

# Timers of 10 s or more fire only when the test advances the clock, so a test neither waits for
# a timeout nor reaches one on a slow machine.
_FAKE_CLOCK = """
const [nativeSetTimeout, nativeClearTimeout, fakeTimers] = [setTimeout, clearTimeout, new Map()];
let now = 0;
window.setTimeout = (callback, ms, ...args) => {
  if (!(ms >= 10000)) return nativeSetTimeout(callback, ms, ...args);
  const id = nativeSetTimeout(() => {});
  fakeTimers.set(id, [now + ms, () => callback(...args)]);
  return id;
};
window.clearTimeout = (id) => fakeTimers.delete(id) || nativeClearTimeout(id);
window.advanceClock = (seconds) => {
  now += seconds * 1000;
  for (const [id, [due, callback]] of [...fakeTimers]) {
    if (due <= now && fakeTimers.delete(id)) callback();
  }
};
"""
# Records the workers that have not been terminated in `window.workers`.
WATCH_WORKERS = """
window.workers = new Set();
window.Worker = class extends Worker {
  constructor(...args) { super(...args); workers.add(this); }
  terminate() { super.terminate(); workers.delete(this); }
};
"""
# Records each request to Python in `window.requests`, and its response in the `response` field.
WATCH_REQUESTS = """
window.requests = [];
const nativePostMessage = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...args) {
  if (message?.argument?.request) {
    const request = JSON.parse(message.argument.request);
    const recordResponse = ({data}) =>
      (request.response = JSON.parse(data.result?.response ?? "null"));
    requests.push(request);
    this.addEventListener("message", recordResponse, {once: true});
  }
  nativePostMessage.call(this, message, ...args);
};
"""


def get_worker_requests(page_driver, op):
    return page_driver.execute_script("return requests.filter(({op}) => op === arguments[0])", op)


def add_init_script(page_driver, script):
    source = {"source": f"{{{script}}}"}
    page_driver.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", source)


def install_fake_clock(page_driver):
    """Return a function that advances the fake clock by a number of seconds."""
    add_init_script(page_driver, _FAKE_CLOCK)
    return lambda seconds: page_driver.execute_script("advanceClock(arguments[0])", seconds)


def intercept_asset(host, name, reply):
    """Respond with `reply(handler, content)` for each asset whose name starts with `name`."""

    def handle_request(handler, path):
        is_match = f"/assets/coursebook/{name}" in path
        if is_match:
            reply(handler, host.resolve_file(path).read_bytes())
        return is_match

    host.intercept = handle_request


def clear_intercept(host):
    host.intercept = lambda handler, path: False


def go_offline(page_driver, host):
    """Make `host` drop every connection, and clear the browser's HTTP cache."""

    def drop_connection(handler, _path):
        handler.close_connection = True
        return True

    host.intercept = drop_connection
    page_driver.driver.execute_cdp_cmd("Network.clearBrowserCache", {})


def send_partial_response(handler, content):
    """Send the headers for `content`. The caller writes as much of the body as it needs."""
    handler.send_response(200)
    handler.send_header("Content-Length", len(content))
    handler.end_headers()
    handler.close_connection = True


def count_requests(host, name):
    return sum(f"/assets/coursebook/{name}" in path for path in host.requests)


def assert_square_works(page_driver):
    page_driver.wait_for_element('#square:not([data-status="static"])')
    assert (page_driver.get_status("square"), page_driver.get_notice("square")) == ("live", "")
    page_driver.fill_control('#square [name="n"]', 12)
    assert page_driver.get_output("square") == "Area 144"


def wait_for_mark(page_driver, name):
    page_driver.wait_until(
        lambda: page_driver.execute_script(f"return performance.getEntriesByName('{name}').length"),
        name,
    )


def clear_saved_work(page_driver, host):
    """Clear localStorage except for the asset cache's flag, which keeps Python's start fast."""
    storage = {"origin": host.url.removesuffix(host.prefix), "storageTypes": "local_storage"}
    page_driver.driver.execute_cdp_cmd("Storage.clearDataForOrigin", storage)
    set_flag = f"localStorage.setItem('coursebook-runtime {host.prefix}', '')"
    add_init_script(page_driver, f"try {{ {set_flag} }} catch {{}}")
