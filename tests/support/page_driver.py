"""A Selenium wrapper that operates a book's pages through CSS selectors."""

from urllib.parse import urlsplit

from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

TIMEOUT_SECONDS = 90  # generous, because tests run in parallel and none measures time
# Returns visual viewport coordinates, or null while the element is missing, moving or obscured.
GET_TAP_POINT = """
const [selector, done] = arguments;
const target = document.querySelector(selector);
if (!target) return done(null);
const getCentre = () => {
  const {x, y, width, height} = target.getClientRects()[0] ?? new DOMRect();
  return [x + width / 2, y + height / 2];
};
const isHit = () => target.contains(document.elementFromPoint(...getCentre()));
if (!isHit()) target.scrollIntoView({block: "center"});
const previous = getCentre();
requestAnimationFrame(() => requestAnimationFrame(() => {
  const [x, y] = getCentre();
  const isStable = x === previous[0] && y === previous[1] && isHit();
  done(isStable ? {x: x - visualViewport.offsetLeft, y: y - visualViewport.offsetTop} : null);
}));
"""


class PageDriver:
    def __init__(self, driver):
        self.driver = driver

    def emulate_phone(self, width=390, height=844, scale_factor=3):
        """Emulate a mobile viewport and a touch screen in the current tab. Chromium only.

        Unlike a narrow window, the layout viewport grows to fit content that overflows, and
        `innerWidth` with it. Compare `scrollWidth` with `clientWidth` to detect overflow.
        """
        self._emulate_device(width, height, scale_factor, is_mobile=True)

    def emulate_desktop(self, width=1280, height=800, scale_factor=1):
        """Emulate a desktop viewport with a mouse in the current tab. Chromium only."""
        self._emulate_device(width, height, scale_factor, is_mobile=False)

    def _emulate_device(self, width, height, scale_factor, *, is_mobile):
        metrics = {
            "width": width,
            "height": height,
            "deviceScaleFactor": scale_factor,
            "mobile": is_mobile,
        }
        touch = {"enabled": is_mobile, "maxTouchPoints": 5}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", touch)

    def set_download_directory(self, directory):
        """Save downloads to `directory` without prompting. Chromium only."""
        behavior = {"behavior": "allow", "downloadPath": str(directory)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behavior)

    def tap(self, selector):
        """Send a touch to the centre of the first match of `selector`, once it can be hit."""
        point = self.wait_until(
            lambda: self.driver.execute_async_script(GET_TAP_POINT, selector),
            f"{selector} is missing, moving or obscured",
        )
        for event_type, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": event_type, "touchPoints": points}
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def execute_script(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait_until(self, condition, message=""):
        wait = WebDriverWait(self.driver, TIMEOUT_SECONDS, poll_frequency=0.03)
        return wait.until(lambda _driver: condition(), message)

    def find_element(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def find_elements(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def has_element(self, selector):
        return self.execute_script("return Boolean(document.querySelector(arguments[0]))", selector)

    def wait_for_element(self, selector):
        self.wait_until(lambda: self.has_element(selector), selector)

    def get_text(self, selector):
        return self.execute_script(
            "return document.querySelector(arguments[0]).textContent", selector
        )

    def click(self, selector):
        element = self.find_element(selector)
        self.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def wait_for_figures(self):
        """Wait until no figure is waiting for Python."""
        pending_selector = "[data-widget][data-status=static], [data-widget][aria-busy=true]"
        self.wait_until(
            lambda: not self.has_element(pending_selector), "the figures did not settle"
        )

    def open_page(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        self.wait_for_figures()

    def get_output(self, figure_id):
        return self.get_text(f'[id="{figure_id}"] [data-output]')

    def get_status(self, figure_id):
        return self.find_element(f'[id="{figure_id}"]').get_attribute("data-status")

    def get_notice(self, figure_id):
        return self.get_text(f'[id="{figure_id}"] .cb-notice')

    def fill_control(self, selector, value):
        """Set a control's value as a paste or a drag does, and wait for the render."""
        self.execute_script(
            """const control = document.querySelector(arguments[0]);
            control.value = arguments[1];
            for (const type of ["input", "change"]) {
              control.dispatchEvent(new Event(type, {bubbles: true}));
            }""",
            selector,
            value,
        )
        self.wait_for_figures()

    def get_console_errors(self):
        """Return the console errors since the previous call. Chromium only."""
        entries = self.driver.get_log("browser")
        return [entry["message"] for entry in entries if entry["level"] == "SEVERE"]

    def get_requested_hosts(self):
        urls = self.execute_script(
            "return performance.getEntriesByType('resource').map((e) => e.name)"
        )
        return {urlsplit(url).netloc for url in urls} - {""}
