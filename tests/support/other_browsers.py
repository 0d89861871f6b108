"""WebKit and Firefox as a Linux distribution ships them, which Playwright cannot drive."""

import base64
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver
from serving import eventually

DOUBLE_TAP_SECONDS = 0.45
SIZE = {"width": 1200, "height": 800}
# With port 0, Firefox picks a free port and writes it into the profile.
# With no DNS, it cannot fetch updates or send reports.
_FIREFOX_SETTINGS = """
  user_pref("marionette.port", 0);
  user_pref("network.dns.disabled", true);
  user_pref("network.proxy.type", 0);
"""
_WATCH = """
  window.faults = [];
  addEventListener("error", (event) => faults.push(`${event.message} in ${event.filename}`));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
_FIND = """
  const [selector, words] = arguments;
  return [...document.querySelectorAll(selector)].find(
    (each) => each.getClientRects().length && each.textContent.trim().startsWith(words)
  ) ?? null;
"""


class MissingBrowser(Exception):
    pass


class Window:
    """One window of either browser. Each driver brings its own way to do these three things."""

    def __init__(self, navigate, run, screenshot):
        self._navigate, self.run, self._screenshot = navigate, run, screenshot
        self._tapped = 0.0

    def open(self, url):
        self._navigate(url)
        self.run(_WATCH)

    def faults(self):
        """The errors that the page has had since it loaded."""
        return self.run("return window.faults")

    def find(self, selector, words=""):
        """The first element that is drawn, and whose text begins with these words."""
        return self.run(_FIND, selector, words)

    def wait_for(self, selector, words=""):
        try:
            return eventually(lambda: self.find(selector, words))
        except AssertionError:
            shown = self.run("return document.body.innerText")
            raise AssertionError(f"no {selector} {words!r}: {self.faults()}\n{shown}") from None

    def each(self, selector, expression):
        """What a JavaScript expression gives for `each` element that matches."""
        script = f"return [...document.querySelectorAll(arguments[0])].map((each) => {expression})"
        return self.run(script, selector)

    def tap(self, selector, words=""):
        """Click, late enough that the page does not take it for the second half of a double tap."""
        time.sleep(max(0, self._tapped + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.wait_for(selector, words).click()
        self._tapped = time.monotonic()

    def screenshot(self):
        """The window as a PNG."""
        return base64.b64decode(self._screenshot())


def _program(package, *names):
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        raise MissingBrowser(f"this test needs {names[0]} on PATH: `sudo apt install {package}`")
    return path


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _environment(home):
    """The user's environment, with no proxy, and with a home that is the test's own."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not (name.lower().endswith("_proxy") or name.startswith(("XDG_", "WAYLAND_")))
    }
    return kept | {"HOME": str(home)}


@contextmanager
def firefox(folder: Path):
    program = _program("firefox-esr", "firefox-esr", "firefox")
    (folder / "user.js").write_text(_FIREFOX_SETTINGS)
    port = folder / "MarionetteActivePort"
    command = [program, "--marionette", "--headless", "--no-remote", "--profile", folder]
    with _running(*command, "about:blank", env=_environment(folder)):
        number = eventually(lambda: port.exists() and port.read_text(), seconds=120)
        driver = Marionette(port=int(number))
        driver.start_session()
        try:
            driver.set_window_rect(**SIZE)
            yield Window(
                driver.navigate,
                lambda script, *values: driver.execute_script(script, values, sandbox=None),
                lambda: driver.screenshot(full=False),
            )
        finally:
            driver.delete_session()


@contextmanager
def webkit(folder: Path):
    program, xvfb = _program("webkit2gtk-driver", "WebKitWebDriver"), _program("xvfb", "Xvfb")
    # WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number.
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with _running(*command, stdout=subprocess.PIPE, text=True) as screen:
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(program, env=_environment(folder) | display)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(**SIZE)
            yield Window(driver.get, driver.execute_script, driver.get_screenshot_as_base64)
