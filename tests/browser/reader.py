"""What a reader does to calculators and sheets. Each action returns once Python has answered it."""

import json

from playwright.sync_api import expect

from tests.browser.support import wait_live


def settle(page):
    """Wait until every element has caught up, with the stored saves too."""
    expect(page.locator("[data-pending], [data-behind]")).to_have_count(0)


def visit(page, address=None):
    """Open a page, or reload this one, and wait for it to go live."""
    page.goto(address) if address else page.reload()
    wait_live(page)
    expect(page.locator("[data-spec]:not([data-live])")).to_have_count(0)


class Panel:
    """A calculator or the sheet."""

    def __init__(self, root):
        self.root = root

    def control(self, name):
        return self.root.locator(f':is(input, select, textarea)[name="{name}"]')

    def set(self, name, value):
        """Set an input by its name or dotted path: text, a flag, an option's key, or a list of keys."""
        control = self.control(name)
        control.first.evaluate("it => { while ((it = it.parentElement?.closest('details'))) it.open = true }")
        kind = control.first.evaluate("it => it.type")
        if isinstance(value, list):
            for box in control.all():
                box.set_checked(box.get_attribute("value") in map(str, value))
        elif kind == "checkbox":
            control.set_checked(value)
        elif kind == "radio":
            control.and_(self.root.locator(f'[value="{value}"]')).check()
        elif kind == "select-one":
            control.select_option(value=str(value))
        else:
            control.fill(str(value))
        return self._settled()

    def fill(self, **inputs):
        for name, value in inputs.items():
            self.set(name, value)
        return self

    def press(self, action, argument=None):
        """Press roll, clear, undo, apply, create, take-back, reset, link; or on the sheet new, add, delete, restore."""
        which = "" if argument is None else f'[data-argument="{argument}"]'
        self.root.locator(f'[data-action="{action}"]{which}').first.click()
        return self._settled()

    def dice(self, *faces):
        """Type real dice into the next empty ones."""
        for face in faces:
            self.root.locator("[data-awaited] input:placeholder-shown").first.fill(str(face))
            self._settled()
        return self

    def choose(self, option):
        """Answer the either/or that is waiting."""
        self.root.locator(f'[data-awaited] button[value="{option}"]').click()
        return self._settled()

    def value(self, name):
        """A value as JSON, or None while there is no answer."""
        outputs = self.root.locator(f'output[name="{name}"][data-value]')
        return json.loads(outputs.get_attribute("data-value")) if outputs.count() else None

    def _settled(self):
        settle(self.root.page)
        return self


def calculator(page, rule, nth=0):
    return Panel(page.locator(f'rule-calculator[data-rule="{rule}"]:visible').nth(nth))


def sheet(page):
    return Panel(page.locator("rule-sheet"))


def stored_state(page, book):
    """The chosen save's state, as it is in the browser's storage."""
    text = page.evaluate(
        "at => localStorage.getItem(at + 'save:' + localStorage.getItem(at + 'chosen'))", f"rulebook:{book}:"
    )
    return json.loads(text)["state"]
