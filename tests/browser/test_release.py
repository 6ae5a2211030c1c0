"""Every address, link, save and file from any release still opens. The samples are in tests/release/."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.reader import sheet, stored_state
from tests.release.pages import Ids, controls, go, outputs, questions, switches
from tests.release.recorded import FOLDER, RELEASES, books, differences, read, undone, visits
from tests.release.visits import leave, make

each_book = pytest.mark.parametrize(("release", "book"), [(it, book) for it in RELEASES for book in books(it)])


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for all these tests, because starting Python takes longer than any of the steps."""
    page = browser.new_page(service_workers="block", reduced_motion="reduce")
    yield page
    page.close()


@pytest.fixture
def reader(tab, site):
    """The tab outside the books, with nothing stored. The test fails on an uncaught exception."""
    leave(tab, site)
    uncaught = []

    def on_error(error):
        uncaught.append(error)

    tab.on("pageerror", on_error)
    yield tab
    tab.remove_listener("pageerror", on_error)
    assert uncaught == []


def edition(link):
    """The language and book that a link leads into, as in "ja/cypher"."""
    return re.match(r"(?:ja/)?\w*", link)[0]


def by_edition(name):
    """A release's links in groups, one language after the other, because changing language starts Python again."""
    for release in RELEASES:
        links = read(release, name)
        for it in sorted(set(map(edition, links)), key=lambda it: (it.startswith("ja/"), it)):
            yield pytest.param({link: links[link] for link in links if edition(link) == it}, id=f"{release}-{it}")


def assert_holds(released, now):
    assert list(differences(released, now)) == []


def assert_opens_whole(page, book, text):
    """Check the chosen save against a released one. An edit makes the site write it again from what it read."""
    state = json.loads(text)["state"]
    expect(sheet(page).control("name")).to_have_value(state["name"])
    sheet(page).set("name", "Edited")
    assert_holds(state | {"name": "Edited"}, stored_state(page, book))


def open_sheet(page, site, release, book):
    """Open the sheet over a release's storage, and return the stored items by their keys within the book."""
    items = read(release, f"storage-{book}")
    page.evaluate("items => Object.assign(localStorage, items)", items)
    go(page, f"{site.url}{book}/sheet/")
    return {key.removeprefix(f"rulebook:{book}:"): text for key, text in items.items()}


def under(items, prefix):
    found = {key.removeprefix(prefix): text for key, text in items.items() if key.startswith(prefix)}
    assert found
    return found


@pytest.mark.parametrize("release", RELEASES)
def test_every_page_and_heading_keeps_its_address(site, release):
    gone = []
    for address, headings in read(release, "pages").items():
        file = site.folder / address / "index.html"
        if file.exists():
            ids = Ids(file).every
            # The architecture page describes the code as it is, so its sections come and go.
            gone += [f"{address}#{it}" for it in headings if it not in ids and address != "manual/architecture/"]
        else:
            gone.append(address)
    assert gone == []


@pytest.mark.parametrize("links", list(by_edition("links")))
def test_a_calculators_link_gives_the_answer_that_was_shared(reader, site, links):
    faults = []
    for link, values in links.items():
        address, rule = re.match(r"(.*)#link=([^~]+)", link).groups()
        go(reader, site.url + link)
        linked = reader.locator(f'rule-calculator[data-rule="{rule}"][data-linked][data-live]:not([data-pending])')
        expect(linked.last, f"{address} opens {rule}").to_be_visible()
        faults += differences(values, outputs(linked.last), f"{address} {rule}")
    assert faults == []


@pytest.mark.parametrize("links", list(by_edition("practice")))
def test_a_practice_link_asks_the_same_questions(reader, site, links):
    for link, asked in links.items():
        go(reader, site.url + link)
        assert questions(reader) == asked


@each_book
def test_a_browsers_save_switches_and_log_open_whole(reader, site, release, book):
    items, shown = open_sheet(reader, site, release, book), read(release, f"sheet-{book}")
    assert_holds(shown, {"controls": controls(sheet(reader).root), "switches": switches(reader)})
    for text in under(items, "log:").values():
        expect(reader.locator("rule-log")).to_contain_text(json.loads(text)["en"])
    assert_opens_whole(reader, book, items[f"save:{items['chosen']}"])


@each_book
def test_every_step_of_a_saves_history_can_be_undone(reader, site, release, book):
    open_sheet(reader, site, release, book)
    for state in undone(release, book):
        sheet(reader).press("take-back")
        assert_holds(state, stored_state(reader, book))


@each_book
def test_a_deleted_save_can_be_restored(reader, site, release, book):
    [(save_id, text)] = under(open_sheet(reader, site, release, book), "deleted:").items()
    sheet(reader).press("restore", save_id)
    assert_opens_whole(reader, book, text)


@each_book
def test_an_exported_file_imports_whole(reader, site, release, book):
    exported = read(release, f"export-{book}")
    go(reader, f"{site.url}{book}/sheet/")
    reader.locator("rule-sheet [type=file]").set_input_files(FOLDER / release / f"export-{book}.json")
    [text] = exported["saves"]
    assert_opens_whole(reader, book, text)
    assert_holds(read(release, f"sheet-{book}")["switches"], switches(reader))
    with reader.expect_download() as started:
        sheet(reader).press("export")
    assert_holds(exported["switches"], json.loads(started.value.path().read_text("utf-8"))["switches"])


@pytest.mark.parametrize(("release", "name"), [(it, name) for it in RELEASES for name in visits(it)])
def test_what_a_table_stored_or_sent_opens_whole_and_undoes(reader, site, release, name):
    visit = visits(release)[name]
    assert_holds(visit["saw"], list(make(reader, site, FOLDER / release, visit)))
