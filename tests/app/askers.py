"""The search box's answer card without a browser."""

import json
from functools import cache

from bs4 import BeautifulSoup

from rules_py.app.search.words import key_of
from rules_py.site.pages.site_book import read_site_book
from rules_py.site.pages.subjects import Catalogue
from tests.app.players import LIBRARY, Browser, ask

# Queries on a Cthulhu page, each with what its card is about and some of what it says.
TYPED = [
    ("2d8+2*5", "dice", ["2d8+2*5", "mean 19"]),
    ("3d6 x 5", "dice", ["3d6*5", "mean 52.5"]),
    ("2d6 plus 3", "dice", ["mean 7", "Not used: plus 3"]),
    ("D66A", "dice", ["d66a", "mean 29.75"]),
    ("CBRB(65,45)", "cthulhu.combined_check", ["65%", "45%"]),
    ("SCBRB(60+5, 9*5) first aid", "cthulhu.combined_check", ["65%", "45%", "Not used: first aid"]),
    ("CCB<=11*5", "cthulhu.check", ["Target 55%"]),
    ("SCCB<=55", "cthulhu.check", ["Target 55%"]),
    ("spot hidden 11×5", "cthulhu.check", ["Target 55%"]),
    ("1D100<=35+15", "dice", ["50% to succeed"]),
    ("S2D6+1", "dice", ["2d6+1", "mean 8"]),
    ("1d6+db", "dice", ["in place of"]),
    ("1D6+{DB}", "dice", ["in place of"]),
    ("2d8 vs 9", "dice", ["mean 9", "Not used: vs 9"]),
    ("max hp 30 level 5", "cypher.max_hp", ["Which is 30? VIT Maximum HP wanted"]),
    ("hp con 13 siz 12", "cthulhu.derived_values", ["HP 13"]),
    ("sanity check 55 1/2d6×2", "cthulhu.sanity_check", ["1/2d6*2"]),
]


def require_answer(card, subject, said):
    assert card.with_odds().subject == subject
    assert all(it in card.words(".rq") for it in said), card.words(".rq")
    assert subject != "dice" or not card.page.select(".rq-others")


@cache
def built(lang):
    """Every book's subjects, as they are for rules that no page shows."""
    catalogues = (Catalogue(read_site_book(LIBRARY.book(it)), lang, f"{it}/") for it in LIBRARY.ids)
    return [subject._asdict() for it in catalogues for subject in it.subjects({}, "glossary/")]


class Card:
    """The card for a query, typed on a page of the book `reading`. `states` are saves in that book."""

    def __init__(self, query, reading="", *states, lang="en", subjects=None):
        self.browsers = {it: Browser(it, *(states if it == reading else ())) for it in LIBRARY.ids}
        self.subjects = built(lang) if subjects is None else subjects
        self.spec = {"book": "", "frame": [lang, "rq", "/"], "reading": reading}
        self.memory = None
        self.type(query)

    def type(self, query):
        key = key_of(query)
        named = [it for it in self.subjects if it["kind"] == "dice" or any(name in key for name in it["names"])]
        self.spec |= {"query": query, "subjects": named}
        return self.send("type")

    def send(self, action, argument="", value=None):
        events = [{"action": action, "argument": argument, "value": value}]
        reply = ask(list(self.browsers.values()), op="rule-answer", spec=self.spec, memory=self.memory, events=events)
        self.memory, self._is_counting = reply.get("memory"), reply["data"].get("unfinished")
        self.page = BeautifulSoup(reply["html"], "html.parser")
        return self

    def with_odds(self):
        while self._is_counting:
            self.send("type")
        return self

    def press(self, label):
        button = next(it for it in self.page.select("button") if it.text.startswith(label))
        if button.has_attr("data-enter"):
            return self.send("enter", button["data-enter"], button["value"])
        return self.send(button["data-action"], button.get("data-argument", ""))

    def words(self, selector="form"):
        return " ".join(" ".join(it.get_text(" ") for it in self.page.select(selector)).split())

    def inputs(self, source="query"):
        return {it["data-input"]: it.b.text for it in self.page.select(f'[data-from="{source}"]')}

    @property
    def subject(self):
        card = self.page.select_one(".rq")
        return card and card["data-subject"]

    @property
    def values(self):
        return {it["name"]: json.loads(it["data-value"]) for it in self.page.select("output")}

    @property
    def asked(self):
        return list(dict.fromkeys(it["name"] for it in self.page.select(".rq-asked [name]")))

    @property
    def link(self):
        return self.page.select_one(".rq-open")["href"]
