"""Record a release, from a checkout of it: `python -m tests.release.record COMMIT`.

It builds the site and uses it as a reader does, so links, saves and files are those that the release really writes.
Dice are random. Record a release once, and never edit what was recorded.
"""

import argparse
import json

from playwright.sync_api import sync_playwright

from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from tests.browser.built import built, hosting
from tests.browser.reader import PANELS, Panel, Play, settle, sheet, stored_state, tap
from tests.browser.support import ROOT, launch
from tests.release.manual import pinned, read_manual
from tests.release.pages import Ids, controls, go, outputs, questions, switches
from tests.release.record_visits import record_visits, share
from tests.release.recorded import FOLDER
from tests.release.surface import describe
from tests.release.visits import leave

LIBRARY = Library.builtin()
PASTES = {"cypher": ("cards/", "ability_table", ROOT / "tests/books/cypher/invented_table.csv")}
"""For a book that remembers a paste: a page that asks for it, its name, and a sample."""

_CHOICES = """root => [...root.querySelectorAll(":is(input, select, textarea)[name]")].map(it => {
    if ("flag" in it.dataset) return [it.name, it.type, it.checked, [!it.checked]];
    const options = it.type === "radio" && it.checked ? it.form.elements[it.name] : it.options;
    return [it.name, it.type, it.value, Array.from(options ?? [], option => option.value)] })"""


def write(file, entries):
    """Write a JSON object with one entry on each line."""
    lines = (json.dumps({key: it}, ensure_ascii=False, separators=(",", ":"))[1:-1] for key, it in entries.items())
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def examples():
    return {
        it.id: {"rule": it.rule.id, "inputs": it.inputs, "dice": it.dice, "values": it.check().plain_values()}
        for book in LIBRARY.ids
        for it in read_examples(LIBRARY.book(book)).values()
    }


def finish(panel):
    """Roll and choose until there is an answer. Tell whether there is one."""
    for _ in range(50):
        awaited = panel.root.locator("[data-awaited]")
        if not awaited.count():
            break
        options = awaited.locator("button[value]")
        panel.choose(options.last.get_attribute("value")) if options.count() else panel.press("roll")
    return bool(outputs(panel.root)) and not panel.root.locator('[role="alert"]').count()


def edits(panel):
    """Yield changes that a reader might make, as a control's name, its present value and another."""
    for name, kind, value, offered in panel.root.evaluate(_CHOICES):
        others = offered
        if kind == "text" and value.lstrip("-").isdecimal():
            others = [int(value) + 1, int(value) - 1]
        elif kind in ("text", "textarea"):
            others = [value + "+1", value.replace("1", "2")]
        yield from ((name, value, other) for other in [it for it in others if it != value][-2:])


def vary(panel):
    """Change one input so that there is an answer, and if possible another one than before."""
    before, fallback = outputs(panel.root), None
    for name, value, other in edits(panel):
        if finish(panel.set(name, other)):
            if outputs(panel.root) != before:
                return
            fallback = fallback or (name, other)
        panel.set(name, value)
    if fallback:
        panel.set(*fallback)


def links(page, site, address, *, every):
    """Return links from a page's last calculator, which its position is likeliest to break, or from `every` one."""
    go(page, site.url + address)
    found = {}
    calculators = page.locator("rule-calculator:visible").all()
    for panel in map(Panel, calculators if every else calculators[-1:]):
        finish(panel)
        vary(panel)
        if panel.root.locator('[data-action="roll"]').count():
            panel.press("roll")
        assert finish(panel), f"{address}: {panel.root.get_attribute('data-rule')} has no answer to share"
        link = share(panel, site)
        found[link] = outputs(panel.root)
    return found


def links_under_settings(page, site, book, addresses):
    """Take the other reading of every ruling, and return a link from each calculator whose answer that changes."""

    def answers():
        for address in addresses:
            go(page, site.url + address)
            yield from (Panel(it) for it in page.locator("rule-calculator:visible").all())

    leave(page, site)
    before = [outputs(it.root) for it in answers()]
    go(page, f"{site.url}{book}/table/")
    editor = Panel(page.locator("rule-house"))
    for name, kind, value, offered in editor.root.evaluate(_CHOICES):
        if name in LIBRARY.book(book).settings and kind in ("radio", "select-one") and offered:
            editor.set(name, next(it for it in offered if it != value))
    changed = (it for it, was in zip(answers(), before, strict=True) if finish(it) and outputs(it.root) != was)
    # One that waits for a paste holds its example's answer out of sight.
    return {share(it, site): outputs(it.root) for it in changed if it.root.locator("output:visible").count()}


def bta_links(page, site):
    """Return links to a BTA roll that vomiting decides: under the book's reading, and under a table's."""
    found = {}
    for reading, dice in ((None, [30, 1]), ("lowered", [30, 90, 7, 2])):
        leave(page, site)
        go(page, f"{site.url}cthulhu/bta/")
        if reading:
            Panel(page.locator("article")).set("bta_vomiting", reading)
        panel = Panel(page.locator('rule-calculator[data-rule="cthulhu.sanity_check"]').first)
        panel.fill(mythos=35, symptoms=["vomiting"]).press("clear").dice(*dice)
        assert finish(panel)
        found[share(panel, site)] = outputs(panel.root)
    return found


def play(page, site, book):
    """Leave a deleted save, and a chosen one that has been played with under changed switches."""
    if book in PASTES:
        address, name, file = PASTES[book]
        go(page, f"{site.url}{book}/{address}")
        Panel(page.locator(f'rule-calculator:has([name="{name}"])').first).set(name, file.read_text("utf-8"))
    go(page, f"{site.url}{book}/sheet/")
    form = sheet(page).press("new", "example").set("name", "Ren").press("delete")
    form.press("new", "example").set("name", "灯里 <A&B>")
    for switch in page.locator("rule-switch").all():
        if switch.locator("select").count():
            switch.locator("select").select_option(index=2)
        else:
            switch.locator("label").last.click()
        settle(page)
    go(page, f"{site.url}{book}/play/")
    screen, (opener, name, typed) = Play(page), PANELS[f"{book}/play/"]
    tap(screen.root.locator(f"button{opener}").first)
    screen.fill(**{name: typed}).go()
    go(page, f"{site.url}{book}/sheet/")


def take_all_back(page, book):
    """Undo the chosen save's whole history, and yield its state after each step."""
    while sheet(page).root.locator('[data-action="take-back"]:enabled').count():
        sheet(page).press("take-back")
        yield stored_state(page, book)


def record_book(page, site, book, addresses, folder):
    """Write a book's storage and exported file, and return its calculator links and its practice set."""
    found = {}
    for address in addresses:
        if not address.endswith("/sheet/"):
            found |= links(page, site, address, every=False)
            page.evaluate("localStorage.clear()")
    play(page, site, book)
    shown = {"controls": controls(sheet(page).root), "switches": switches(page)}
    write(folder / f"sheet-{book}.json", shown)
    write(folder / f"storage-{book}.json", dict(sorted(page.evaluate("({...localStorage})").items())))
    with page.expect_download() as started:
        sheet(page).press("export")
    started.value.save_as(folder / f"export-{book}.json")
    found |= links(page, site, f"ja/{book}/sheet/", every=False)
    write(folder / f"undone-{book}.json", {"states": list(take_all_back(page, book))})
    page.evaluate("localStorage.clear()")
    go(page, f"{site.url}ja/{book}/practice/")
    practice = {share(Panel(page.locator("rule-practice")).press("new"), site): questions(page)}
    go(page, f"{site.url}{book}/sheet/")
    sheet(page).press("new", "example").set("name", "Shared 灯里")
    found |= links(page, site, f"{book}/sheet/", every=True)
    return found, practice


def record_site(site, folder):
    files = {it.parent.relative_to(site.folder).as_posix(): it for it in sorted(site.folder.rglob("index.html"))}
    files = {f"{address}/".removeprefix("./"): file for address, file in files.items()}
    write(folder / "pages.json", {address: Ids(file).headings for address, file in files.items()})
    # The two languages have the same calculators in the same places.
    english = {address: file for address, file in files.items() if not address.startswith("ja/")}
    calculating = [address for address, file in english.items() if "<rule-calculator" in file.read_text("utf-8")]
    shared, sets = {}, {}
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for book in LIBRARY.ids:
            page = browser.new_page(service_workers="block", reduced_motion="reduce")
            addresses = [it for it in calculating if it.startswith(f"{book}/")]
            found, practice = record_book(page, site, book, addresses, folder)
            shared, sets = shared | found | links_under_settings(page, site, book, addresses), sets | practice
            page.close()
        page = browser.new_page(service_workers="block", reduced_motion="reduce")
        for address in calculating:
            if address.partition("/")[0] not in LIBRARY.ids:
                shared |= links(page, site, address, every=False)
        shared |= bta_links(page, site)
        write(folder / "visits.json", record_visits(page, site, folder))
    write(folder / "links.json", shared)
    write(folder / "practice.json", sets)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the release's short commit id, which names the new folder")
    folder = FOLDER / parser.parse_args().commit
    if folder.exists():
        parser.error(f"{folder.name} is recorded already")
    folder.mkdir()
    write(folder / "examples.json", examples())
    with hosting() as site:
        record_site(built(site), folder)
        every_rule = (site.folder / "manual/rules/index.html").read_text("utf-8")
    # Last, because this file is what makes the tests take the folder for a release.
    write(folder / "surface.json", pinned(describe(), read_manual(ROOT), every_rule))


if __name__ == "__main__":
    main()
