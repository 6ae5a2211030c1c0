"""What holds on every page of every book, in both languages."""

import re
from pathlib import Path

import pytest

from rules_py.core.library import Library
from tests.browser.reader import tour
from tests.browser.support import ROOT

EDITIONS = [f"{lang}{book}" for book in Library.builtin().ids for lang in ("", "ja/")]
AXE = ROOT / "node_modules/axe-core/axe.min.js"

ANSWERS = """root => [...root.querySelectorAll("rule-calculator")].map(it => [
    it.dataset.rule, ...[...it.querySelectorAll("output")].map(out => `${out.name}=${out.dataset.value}`)])"""
BUILT_ANSWERS = f"""async () => {{
    const html = await (await fetch(location.href)).text();
    return ({ANSWERS})(new DOMParser().parseFromString(html, "text/html")) }}"""
VIOLATIONS = """async options => {
    const mild = axe._audit.rules.filter(it => !["serious", "critical"].includes(it.impact));
    const rules = Object.fromEntries(mild.map(it => [it.id, { enabled: false }]));
    const { violations } = await axe.run(document, { resultTypes: ["violations"], rules, ...options });
    return violations.map(it => `${it.id}: ${it.nodes.slice(0, 3).map(node => node.html.slice(0, 200))}`) }"""
UNREADABLE = """() => {
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const shows = it => getComputedStyle(it).display === "contents"
        ? [...it.children].some(shows)
        : it.checkVisibility({ visibilityProperty: true }) && it.offsetWidth * it.offsetHeight > 0;
    const named = kind => it => `${kind}: ${it.outerHTML.slice(0, 200)}`;
    const title = shows(document.querySelector("h1")) ? [] : ["title"];
    const variants = all("[data-when]").filter(it => !shows(it)).map(named("variant"));
    const covered = all(".rc-moves-told > summary").filter(fold => {
        fold.scrollIntoView({ block: "center", behavior: "instant" });
        const { x, y, width, height } = fold.getBoundingClientRect();
        const touched = document.elementFromPoint(x + width / 2, y + height / 2);
        if (!fold.contains(touched)) return true;
        fold.click() });
    const examples = all("[data-example]:not([data-under][hidden] *)")
        .filter(it => !all("output[data-value]", it).some(shows));
    return [...title, ...variants, ...covered.map(named("fold")), ...examples.map(named("example"))] }"""


def addresses(site, edition):
    folders = sorted(path.parent for path in Path(site.folder, edition).rglob("index.html"))
    assert len(folders) > 5
    return [f"{site.url}{folder.relative_to(site.folder).as_posix()}/" for folder in folders]


def faults(page):
    """What is wrong with the page as a phone shows it, light and dark."""
    found = ["scrolls sideways"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    found += page.evaluate(VIOLATIONS, {})
    page.emulate_media(color_scheme="dark")
    found += page.evaluate(VIOLATIONS, {"runOnly": ["color-contrast", "link-in-text-block"]})
    page.emulate_media(color_scheme="light")
    return found


@pytest.fixture
def phone(open_page):
    return open_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce")


@pytest.mark.long
@pytest.mark.parametrize("edition", EDITIONS)
def test_calculators_go_live_with_the_built_answer_on_an_accessible_page(phone, site, edition):
    found = {}
    for address in tour(phone, addresses(site, edition)):
        live = phone.locator("body").evaluate(ANSWERS)
        assert live == phone.evaluate(BUILT_ANSWERS), address
        assert all(len(answer) > 1 for answer in live), address
        if problems := faults(phone):
            found[address] = problems
    assert found == {}


def test_a_fault_would_be_found_in_either_theme(phone, site):
    phone.goto(site.url + "credits/")
    spoilt = '<input><p style="color: #111">Lost in the dark</p>'
    phone.locator("article").evaluate("(it, html) => it.insertAdjacentHTML('beforeend', html)", spoilt)
    assert [it.partition(":")[0] for it in faults(phone)] == ["label", "color-contrast"]


def test_the_pages_outside_the_books_are_accessible(phone, site):
    manual = [f"manual/{path.parent.name}/" for path in Path(site.folder, "manual").glob("*/index.html")]
    pages = [site.url + address for address in ("", "credits/", *manual, "ja/", "ja/credits/")]
    assert {address: found for address in tour(phone, pages) if (found := faults(phone))} == {}


@pytest.mark.parametrize("edition", EDITIONS)
def test_with_scripts_off_every_page_reads_whole(open_page, site, edition):
    page = open_page(java_script_enabled=False)
    for address in addresses(site, edition):
        page.goto(address)
        assert page.evaluate(UNREADABLE) == [], address


def test_what_only_a_script_would_show_would_be_found(open_page, site):
    page = open_page(java_script_enabled=False)
    page.goto(site.url + "grail/checks/")
    page.locator("h1, [data-when], output").evaluate_all("all => all.forEach(it => it.style.visibility = 'hidden')")
    assert {it.partition(":")[0] for it in page.evaluate(UNREADABLE)} == {"title", "variant", "example"}
    page.goto(site.url + "cthulhu/practice/")
    page.locator(".rc-moves-told").evaluate_all("all => all.forEach(it => it.style.pointerEvents = 'none')")
    assert "fold" in {it.partition(":")[0] for it in page.evaluate(UNREADABLE)}


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_walk_through_is_light_and_can_be_downloaded(site, edition):
    folder = Path(site.folder, edition, "learn")
    assert (folder / "index.html").stat().st_size < 300_000
    assert [path.name for path in folder.glob("*.ipynb")] == ["learn.ipynb"]
    links = re.findall(r"\]\(([^)#]+)", (folder / "learn.ipynb").read_text("utf-8"))
    assert links
    assert all(Path(site.folder, it.removeprefix(site.url), "index.html").is_file() for it in links)
