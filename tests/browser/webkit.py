"""WebKit, which is Safari's engine, as GTK's MiniBrowser on a display of its own."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium.common import TimeoutException
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
BROWSER = max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), default=None)
IS_INSTALLED = bool(DRIVER and XVFB and BROWSER)
PHONE = (390, 844)
WAIT_SECONDS = 120

NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; font-size: 4px }"
IS_LIVE = """document.documentElement.dataset.runtime === "ready" && !document.querySelector(
    "article[data-left], [data-spec]:not([data-live]), [data-pending], [data-behind]")"""
STATE = 'return [location.href, window.errors, document.querySelector(".rb-runtime")?.textContent]'
FOLLOW = """const article = document.querySelector("article[data-page]");
    article.toggleAttribute("data-left");
    article.appendChild(Object.assign(document.createElement("a"), { href: arguments[0] })).click()"""
# A resize that is put off to the next frame is reported as an error, and is none.
HEAR_ERRORS = """window.errors = [];
    addEventListener("error", ({ message }) => message.startsWith("ResizeObserver loop") || errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)))"""


class Tab:
    """One window. `run` takes the body of a function, and `wait` an expression."""

    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def wait(self, condition):
        try:
            WebDriverWait(self.driver, WAIT_SECONDS, poll_frequency=0.02).until(
                lambda _: self.run(f"return {condition}")
            )
        except TimeoutException:
            raise AssertionError(f"waited in vain for {condition}: {self.run(STATE)}") from None

    def has(self, selector):
        return bool(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def find(self, selector):
        self.wait(f"!!document.querySelector({selector!r})")
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector):
        target = self.find(selector)
        self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", target)
        target.click()

    def press(self, selector):
        """Tap, late enough not to be taken for the second half of a double tap, and wait for the answer."""
        time.sleep(0.52)
        self.tap(selector)
        self.settle()

    def type(self, keys):
        """Type wherever the caret is, without moving it."""
        ActionChains(self.driver).send_keys(keys).perform()

    def open(self, address):
        self.driver.get(address)
        self.run(HEAR_ERRORS)
        self.settle()

    def follow(self, address):
        """Go by a link, so that Python need not start again."""
        if self.driver.current_url != address:
            self.run(FOLLOW, address)
        self.settle()

    def settle(self):
        self.wait(IS_LIVE)


@contextmanager
def _display():
    command = [XVFB, "-displayfd", "1", "-screen", "0", "1280x1280x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def phone(folder):
    """A new profile, in a window whose page is the size of a phone's. Its settings go in `folder`."""
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(NARROW_TOOLBAR)
    options = WebKitGTKOptions()
    options.binary_location = str(BROWSER)
    options.add_argument("--automation")
    with _display() as display:
        # With no bus to join, GTK would start one that outlives the tests. Without a GPU, compositing only costs.
        env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        env |= {"XDG_CONFIG_HOME": str(folder), "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        # As in Chromium, optimising Python's WebAssembly would take longer than the tests run it for.
        env["JSC_useOMGJIT"] = "false"
        with WebKitGTK(options, WebKitGTKService(DRIVER, env=env)) as driver:
            frame = driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
            driver.set_window_size(*map(sum, zip(PHONE, frame, strict=True)))
            yield Tab(driver)
