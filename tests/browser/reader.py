"""What a reader does to calculators and sheets. Each action returns once Python has answered it."""

import json
import re
import time
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.support import SUB_PATH, wait_live, wait_until

FOLLOW = """address => {
    const link = Object.assign(document.createElement("a"), { href: address });
    const article = document.querySelector("article[data-page]");
    article.toggleAttribute("data-left");
    article.append(link);
    link.click() }"""
# On each screen: a button that opens a panel, the name of a text box in it, and what to type there.
PANELS = {
    "cthulhu/play/": ('[data-move="damage"]', "amount", "3"),
    "cthulhu/keeper/": ('.rc-tile[data-move="deal_damage"]', "damage", "9"),
    "cypher/play/": ('[data-move="damage"]', "hp", "3"),
    "grail/play/": ('.rc-tile[data-move="hurt"]', "damage", "13"),
    "uroboros/play/": ('[data-move="take_damage"]', "amount", "2"),
    "wasteland/play/": ('[data-move="travel"]', "to", "Tower"),
}
LATER = "() => { self.tapClockAhead = (self.tapClockAhead ?? 0) + 1000 }"
"""Puts the tap guard's clock on, so that the next tap is no second half of a double tap."""


def settle(page):
    """Wait until every element has caught up, with the stored saves too."""
    wait_until(page, gone="[data-pending], [data-behind]")


def tap(target):
    """Tap once, late enough not to be taken for the second half of a double tap."""
    page = target.page
    page.evaluate(LATER)
    target.click()
    settle(page)


def double_tap(target, gap=150):
    """Two touches on one spot, or without a touch screen two clicks, whatever is there by the second."""
    page = target.page
    page.evaluate(LATER)
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    if page.evaluate("navigator.maxTouchPoints"):
        method = "Input.dispatchTouchEvent"
        events = [{"type": "touchStart", "touchPoints": [spot]}, {"type": "touchEnd", "touchPoints": []}]
    else:
        method = "Input.dispatchMouseEvent"
        events = [{"type": it, "button": "left", "clickCount": 1, **spot} for it in ("mousePressed", "mouseReleased")]
    # Each carries its own time, as a real one does, so a busy machine cannot draw the two apart.
    screen, began = page.context.new_cdp_session(page), time.time()
    for late in (0, gap):
        page.wait_for_timeout(late)
        for event in events:
            screen.send(method, event | {"timestamp": began + late / 1000})
    settle(page)


def unfold(target):
    """Open every fold that something is in."""
    target.evaluate("it => { while ((it = it.parentElement?.closest('details'))) it.open = true }")
    return target


def visit(page, address=None):
    """Open a page, or reload this one, and wait for it to go live."""
    page.goto(address) if address else page.reload()
    wait_live(page)
    wait_until(page, gone="[data-spec]:not([data-live])")


def walk(page, address):
    """Go to another page by a link. Within one language, Python then need not start again."""
    page.evaluate(FOLLOW, urljoin(urljoin(page.url, SUB_PATH), address))
    wait_until(page, "html[data-runtime=ready] article", gone="article[data-left], [data-spec]:not([data-live])")


def tour(page, addresses):
    """Follow a link to each page in turn, so that Python starts only once."""
    for place, address in enumerate(addresses):
        (walk if place else visit)(page, address)
        yield address


def sheets_of(page, **options):
    """How many sheets of paper the page prints on."""
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(**options)))


def second_tab(page):
    other = page.context.new_page()
    other.set_viewport_size(page.viewport_size)
    return other


class Panel:
    """A calculator or the sheet."""

    def __init__(self, root):
        self.root = root

    def control(self, name):
        return self.root.locator(f':is(input, select, textarea)[name="{name}"]')

    def set(self, name, value):
        """Set an input by its name or dotted path: text, a flag, an option's key, or a list of keys."""
        control = self.control(name)
        unfold(control.first)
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
            control.evaluate("it => it.closest('rule-sheet') && it.blur()")
        return self._settled()

    def fill(self, **inputs):
        for name, value in inputs.items():
            self.set(name, value)
        return self

    def press(self, action, argument=None):
        """Press roll, clear, undo, create, reset or link; or on the sheet new, add, delete, restore or take-back."""
        which = "" if argument is None else f'[data-argument="{argument}"]'
        tap(unfold(self.root.locator(f'[data-action="{action}"]{which}').first))
        return self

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


class Play:
    """A play screen. `taps` counts the buttons pressed."""

    def __init__(self, page):
        self.page = page
        self.root = page.locator("rule-play")
        self.result_bar = self.root.locator(".rc-result-bar")
        self.taps = 0

    def button(self, label, row=None):
        """The button whose words begin with `label`: in that person's row, or in the result bar, or on the screen."""
        name = re.compile("^" + re.escape(label).replace("/", r"\/") + r"(\s|$)")
        places = [self.row(row)] if row else [self.result_bar, self.root]
        found = [place.get_by_role("button", name=name) for place in places]
        return next((it for it in found if it.count()), found[-1]).first

    def row(self, name):
        return self.root.locator(f'.rc-person[aria-label*="{name}"]')

    def tap(self, *labels, row=None):
        """Tap buttons in turn. With `row`, the first is in that person's row."""
        for label in labels:
            tap(self.button(label, row))
            self.taps, row = self.taps + 1, None
        return self

    def fill(self, **inputs):
        """Set inputs in the result bar if it has them, or else in the main panel."""
        for name, value in inputs.items():
            bar = Panel(self.result_bar)
            (bar if bar.control(name).count() else Panel(self.root)).set(name, value)
        return self

    def go(self):
        """Press the button that plays the open panel, or else the main one."""
        tap(self.root.locator("[data-go]:visible").last)
        self.taps += 1
        return self

    def undo(self):
        tap(self.root.locator('[data-action="undo"]'))
        return self

    def own_dice(self):
        """Choose to type real dice from now on."""
        Panel(self.root).set("whose-dice", "mine")
        return self

    def dice(self, *faces):
        """Type real dice, each followed by Enter."""
        for face in faces:
            box = self.result_bar.locator("[data-awaited] input:placeholder-shown").first
            box.fill(str(face))
            self.page.keyboard.press("Enter")
            settle(self.page)
        return self

    def choose(self, option):
        """Answer the either/or that is waiting, by the option's key."""
        tap(self.result_bar.locator(f'[data-awaited] button[value="{option}"]'))
        self.taps += 1
        return self

    def vital(self, name):
        """A value of the vitals rule, as JSON."""
        return Panel(self.root.locator(".rc-vitals, .rc-table")).value(name)

    def result(self, name):
        """A value of the last move, as JSON."""
        return Panel(self.result_bar).value(name)

    def screens(self):
        """How many screens tall the page is."""
        return self.page.evaluate("document.documentElement.scrollHeight / innerHeight")


def calculator(page, rule, nth=0):
    return Panel(page.locator(f'rule-calculator[data-rule="{rule}"]:visible').nth(nth))


def guide(page):
    wait_until(page, "rule-create[data-live]")
    expect(page.locator("rule-create")).to_be_visible()
    settle(page)
    return Panel(page.locator("rule-create"))


def onward(form):
    """Press a guide's Next, or on its last step the main ending."""
    tap(form.root.locator(".rc-ways .rc-main"))
    return form


def sheet(page):
    return Panel(page.locator("rule-sheet"))


def stored_state(page, book):
    """The chosen save's state, as it is in the browser's storage."""
    text = page.evaluate(
        "at => localStorage.getItem(at + 'save:' + localStorage.getItem(at + 'chosen'))", f"rulebook:{book}:"
    )
    return json.loads(text)["state"]
