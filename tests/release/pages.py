"""Reading the site in the same way when a release is recorded and when it is checked."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

from tests.browser.reader import FOLLOW
from tests.browser.support import START_MS

_SET_HASH = """hash => new Promise(done => {
    addEventListener("hashchange", () => done(), { once: true });
    location.hash = hash })"""
_ANSWERED = """() => document.readyState !== "loading"
    && !document.querySelector("article[data-left], [data-spec]:not([data-live]), [data-pending], [data-behind]")"""
_CONTROLS = """root => [...root.querySelectorAll(":is(input, select, textarea)")]
    .filter(it => it.type !== "file" && (it.checked || "flag" in it.dataset || !/radio|checkbox/.test(it.type)))
    .map(it => [it.name, "flag" in it.dataset ? String(it.checked) : it.value])"""


class Ids(HTMLParser):
    """The ids in a built page: `every` one, and those of its `headings`."""

    def __init__(self, file):
        super().__init__()
        self.every, self.headings = set(), []
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        if name := dict(attrs).get("id"):
            self.every.add(name)
            if re.fullmatch("h[1-6]", tag):
                self.headings.append(name)


def go(page, url):
    """Follow a link as a reader within the site does, so that Python keeps running, and wait for the answers."""
    here, there = urlsplit(page.url), urlsplit(url)
    if here.netloc != there.netloc:
        page.goto(url)
    elif here.path != there.path:
        page.evaluate(FOLLOW, url)
    elif here.fragment != there.fragment:
        page.evaluate(_SET_HASH, there.fragment)
    page.wait_for_function(_ANSWERED, polling=10, timeout=START_MS)


def outputs(calculator):
    """A calculator's values by name."""
    pairs = calculator.evaluate(
        "root => [...root.querySelectorAll('output[data-value]')].map(it => [it.name, it.dataset.value])"
    )
    return {name: json.loads(value) for name, value in pairs}


def controls(root):
    """What a form's controls hold. The cells of a column are listed together, however their rows are named."""
    held = {}
    for name, value in root.evaluate(_CONTROLS):
        if name:
            first, *rest = name.split(".")
            held.setdefault(".".join([first, *rest[-1:]]), []).append(value)
    return held


def switches(page):
    """The position of each switch on the page."""
    found = page.locator("rule-switch").all()
    return {it.get_attribute("data-name"): it.evaluate(_CONTROLS)[0][1] for it in found}


def questions(page):
    """Each practice question's kind and the numbers in it. Its wording is free to change."""
    return [
        [it.get_attribute("data-question"), *sorted(re.findall(r"\d+", it.locator(".rc-wording").text_content()))]
        for it in page.locator("[data-question]").all()
    ]
