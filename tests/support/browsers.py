"""Launches browsers. A missing browser is an error that names what to install, never a skip."""

import os
import shutil
import subprocess

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.webkitgtk.service import Service as WebKitService

INSECURE_HOST = "classroom.test"  # plain HTTP on localhost would count as secure


def find_executable(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    raise RuntimeError(f"The browser tests need {names[0]} on the PATH: see the README.")


def _launch_chromium(profile, arguments, page_load_strategy):
    options = webdriver.ChromeOptions()
    options.binary_location = find_executable(
        "chromium", "chromium-browser", "google-chrome", "chrome"
    )
    options.page_load_strategy = page_load_strategy
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for argument in [
        "--headless",
        "--window-size=1280,900",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        *([f"--user-data-dir={profile}"] if profile else []),
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        *arguments,
    ]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(find_executable("chromedriver")))


def _launch_firefox(profile, arguments, page_load_strategy, proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_executable("firefox-esr", "firefox")
    options.page_load_strategy = page_load_strategy
    for argument in ["-headless", *(["-profile", str(profile)] if profile else []), *arguments]:
        options.add_argument(argument)
    # geckodriver disables this policy, which is enabled by default for readers.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    options.proxy = proxy
    return webdriver.Firefox(options, webdriver.FirefoxService(find_executable("geckodriver")))


class _WebKit(webdriver.WebKitGTK):
    """WebKitGTK has no headless mode, so this driver runs it on a dedicated Xvfb display."""

    def __init__(self, page_load_strategy, proxy):
        self.display_server = subprocess.Popen(
            [
                find_executable("Xvfb"),
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x900x24",
                "-nolisten",
                "tcp",
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        display = ":" + self.display_server.stdout.readline().strip()
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        options = webdriver.WebKitGTKOptions()
        options.page_load_strategy = page_load_strategy
        options.proxy = proxy
        super().__init__(
            options, WebKitService(find_executable("WebKitWebDriver"), env=environment)
        )

    def quit(self):
        try:
            super().quit()
        finally:
            self.display_server.terminate()
            self.display_server.communicate()


def launch_browser(
    name="chromium", *, profile=None, arguments=(), page_load_strategy="normal", proxy=None
):
    """Return a WebDriver for the browser `name`: chromium, firefox or webkit.

    To simulate being offline, pass as `proxy` the HOST:PORT of a server that rejects every request.
    Chromium can never resolve external hosts.
    """
    if name == "chromium":
        return _launch_chromium(profile, arguments, page_load_strategy)
    proxy_settings = Proxy(
        {"httpProxy": proxy, "sslProxy": proxy} if proxy else {"proxyType": "direct"}
    )
    return (
        _WebKit(page_load_strategy, proxy_settings)
        if name == "webkit"
        else _launch_firefox(profile, arguments, page_load_strategy, proxy_settings)
    )
