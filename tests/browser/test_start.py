"""How Python starts: from a snapshot, with one book, on an iPad; and what a play screen shows meanwhile."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_py.books import cthulhu
from rules_py.core.saves import write_save
from rules_py.site.build.site import SHARED
from tests.browser.reader import Play, calculator, sheet, visit, walk
from tests.browser.support import START_MS, wait_live, wait_until

RULES = "cthulhu/checks/"
PLAY = "cthulhu/play/"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}

WITH_SNAPSHOTS = """async () => {{
    const cache = await caches.open((await caches.keys())[0]);
    const keys = (await cache.keys()).map(({{ url }}) => url).filter((url) => url.includes("/snapshot?"));
    const response = await cache.match(keys[0]);
    const [bytes, headers] = [new Uint8Array(await response.arrayBuffer()), response.headers];
    {} }}"""
SPOILT = {
    "missing": "await cache.delete(keys[0])",
    "stale": """await cache.delete(keys[0]);
        await cache.put(keys[0].replace("worker-", "worker-0"), new Response(bytes, { headers }))""",
    "short of WebAssembly": """const wasm = (await cache.keys()).find(({ url }) => url.endsWith(".wasm"));
        const whole = await cache.match(wasm);
        await cache.put(wasm, new Response((await whole.blob()).slice(0, 1e6), { headers: whole.headers }))""",
    "damaged": "bytes[bytes.length >> 1] ^= 1; await cache.put(keys[0], new Response(bytes, { headers }))",
}

# An iPad's worker calls itself a Mac. The modules that use wasm-gc are tiny, and have its prefix 0xfb.
AS_A_MAC = """Object.defineProperty(navigator, "platform", { value: "MacIntel" });
self.usesGc = 0;
{
    const note = (bytes) => { self.usesGc += bytes.length < 200 && bytes.includes(0xfb); return bytes };
    const { compile } = WebAssembly;
    WebAssembly.compile = (bytes) => compile(note(bytes));
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, [bytes]) => new Module(note(bytes)) });
}"""
PLACES = """() => [...document.querySelectorAll("rule-play :is(output, button), .rb-footer")]
    .map((it) => JSON.stringify([it.textContent, it.getBoundingClientRect()]))"""


def python_of(page):
    return next(it for it in page.workers if "/worker-" in it.url)


def expect_snapshot(page, state):
    wait_until(page, f"html[data-snapshot={state}]")


def rolls(page):
    check = calculator(page, "cthulhu.check")
    return [check.press("roll").root.locator(".rc-die input").first.input_value() for _ in range(5)]


@pytest.mark.long
def test_a_snapshot_starts_later_visits_with_new_dice_and_a_bad_one_is_replaced(open_page, site):
    page = open_page(base_url=site.url, service_workers="allow", **PHONE)
    visit(page, "cthulhu/sheet/")
    page.locator('rule-sheet [data-action="new"]').first.click()
    page.locator('rule-sheet input[name="name"]').first.fill("Zephaniah")
    page.keyboard.press("Enter")
    expect_snapshot(page, "made")
    holds = "return ['Zephaniah', 'Spot Hidden'].map((it) => new TextDecoder().decode(bytes).includes(it))"
    assert page.evaluate(WITH_SNAPSHOTS.format(holds)) == [False, True]

    rolled = []
    for _ in range(2):
        with page.context.new_page() as tab:
            visit(tab, RULES)
            expect_snapshot(tab, "restored")
            assert python_of(tab).evaluate("navigator.maxTouchPoints") == tab.evaluate("navigator.maxTouchPoints") > 0
            rolled.append(rolls(tab))
    assert rolled[0] != rolled[1]

    for spoil in SPOILT.values():
        page.evaluate(WITH_SNAPSHOTS.format(spoil))
        visit(page, "cypher/hp-and-mp/")
        expect_snapshot(page, "made")
        assert page.evaluate(WITH_SNAPSHOTS.format("return keys.length")) == 1
    visit(page, "grail/play/")
    expect_snapshot(page, "restored")


def test_only_the_book_being_read_is_downloaded_and_another_that_fails_leaves_it_working(open_page, site):
    page, fetched, features = open_page(base_url=site.url, allow="Failed to"), [], []
    page.context.on("request", lambda it: f"{SHARED}/book-" in it.url and fetched.append(it.url))
    page.context.on("request", lambda it: f"{SHARED}/feature-" in it.url and features.append(it.url))
    visit(page, RULES)
    assert (len(fetched), features) == (1, [])

    page.context.route("**/book-*", lambda route: route.abort())
    page.locator(".md-search__input").fill("cypher max hp vit 18 level 3")
    expect(page.locator(".rb-runtime [role=alert]")).to_contain_text("could not be downloaded")
    expect(page.locator("rule-answer")).to_contain_text("could not be loaded")
    expect(page.locator("html")).to_have_attribute("data-runtime", "ready")
    page.context.unroute("**/book-*")
    page.locator('.rb-runtime [data-action="retry"]').dispatch_event("click")
    expect(page.locator("rule-answer output")).to_have_text("21")
    assert len(set(fetched)) == 2


@pytest.mark.parametrize(("touch_points", "modules"), [(5, 0), (0, 2)], ids=["iPad", "Mac"])
def test_wasm_gc_is_off_on_an_ipad_alone(first_visit, site, touch_points, modules):
    page = first_visit
    (script,) = (site.folder / SHARED).glob("worker-*.js")
    body = AS_A_MAC + script.read_text("utf-8")
    page.context.route("**/worker-*.js", lambda route: route.fulfill(body=body, content_type="text/javascript"))
    page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})")
    visit(page, RULES)
    assert python_of(page).evaluate("usesGc") == modules


def save(**state):
    return write_save("cthulhu", cthulhu.TRACKER, cthulhu.TRACKER.state.parse(state))


def test_a_play_screen_shows_the_readers_own_vitals_before_any_script_has_loaded_and_never_others(open_page, site):
    page, at = open_page(base_url=site.url, allow="Failed to load", **PHONE), "rulebook:cthulhu:"
    items = {f"{at}save:1": save(name="Ren", san=41), f"{at}save:2": save(name="Io", san=77), f"{at}chosen": "1"}
    page.goto("404.html")
    page.evaluate("items => void Object.assign(localStorage, items)", items)
    visit(page, PLAY)
    play = Play(page).tap("Damage").fill(amount=1).go()
    key = "rulebook-likeness:cthulhu:en:rc-play-1"
    vitals = play.root.locator(".rc-vitals")

    held = []
    page.route("**/rulebook-*.js", lambda route, _: held.append(route))
    page.reload(wait_until="commit")
    expect(vitals.locator('output[name="san"]')).to_be_visible()
    expect(vitals.locator('output[name="san"]')).to_have_text("41")
    places = page.evaluate(PLACES)
    held[0].continue_()
    expect(page.locator("rule-play[data-live]")).to_be_visible(timeout=START_MS)
    assert page.evaluate(PLACES) == places

    page.unroute("**/rulebook-*.js")
    page.context.route("**/worker-*.js", lambda route: route.abort())
    page.reload()
    stored = page.evaluate("({...localStorage})")
    cached = json.loads(stored[key])
    over = cached["html"].replace("</div>", '<rule-countdown data-until="1"></rule-countdown></div>', 1)
    for change in (
        {f"{at}chosen": "2"},
        {f"{at}save:1": save(name="Ren", san=40)},
        {f"{at}dice": "mine"},
        {key: json.dumps(cached | {"html": over})},
        {key: (Path(__file__).parents[1] / "app/formats/likeness-1.json").read_text("utf-8")},
        {key: "{"},
    ):
        page.evaluate("items => localStorage.clear() ?? void Object.assign(localStorage, items)", stored | change)
        page.reload()
        expect(vitals).to_be_hidden()

    page.evaluate("items => localStorage.clear() ?? void Object.assign(localStorage, items)", stored)
    page.reload()
    expect(vitals).to_be_visible()
    play.root.locator(".rc-saves").select_option("2")
    expect(vitals).to_be_hidden()
    page.reload()
    expect(vitals).to_be_visible()
    other = page.context.new_page()
    other.goto("404.html")
    other.evaluate("key => localStorage.setItem(key, '2')", f"{at}chosen")
    expect(vitals).to_be_hidden()


def test_a_screen_as_it_was_left_is_shown_until_a_save_changes_and_the_example_never_in_its_place(open_page, site):
    page = open_page(base_url=site.url, allow="Failed to load", **PHONE)
    visit(page, "cthulhu/sheet/")
    sheet(page).press("new").fill(name="Ren", san=37)
    walk(page, "cthulhu/keeper/")
    walk(page, "cthulhu/checks/")

    page.route("**/rulebook-*.js", lambda route: route.abort())
    page.goto("cthulhu/keeper/")
    expect(page.locator("rule-play[data-cached]").get_by_text("37", exact=True).first).to_be_visible()
    page.evaluate("text => { localStorage['rulebook:cthulhu:save:1'] = text }", save(name="Io"))

    # The keeper's view is of every save, so the example is not the reader's even when none is chosen.
    page.evaluate("localStorage.removeItem('rulebook:cthulhu:chosen')")
    page.reload()
    expect(page.locator("rule-play > .rc-body")).to_be_hidden()


def test_a_cached_screen_gives_way_to_a_save_when_storage_is_full(page):
    page.goto(PLAY)
    page.evaluate("""() => { for (let size = 1 << 22, n = 0; size; )
        try { localStorage[`rulebook-likeness:${n++}`] = "x".repeat(size) } catch { size >>= 1 } }""")
    wait_live(page)
    Play(page).tap("Use the example")
    assert page.evaluate("localStorage['rulebook:cthulhu:chosen']")
