"""Use a release as a table does, and yield by name the visits that open what that left behind."""

import json
from itertools import islice, pairwise

from rules_py.core.library import Library
from rules_py.views.live.practice import pose
from rules_py.views.live.rehearsal import rehearse
from tests.browser.reader import PANELS, Panel, Play, guide, onward, settle, sheet, tap
from tests.release.pages import go
from tests.release.visits import leave, make

LIBRARY = Library.builtin()
ALL_BOOKS, TABLE_RULES = "all-books.json", "table-rules.json"


def visit(page, address, *presses, words=(), **more):
    """A visit with what is stored now, unless `more` says otherwise."""
    stored = dict(sorted(page.evaluate("({...localStorage})").items()))
    return {"stored": stored, "address": address, "presses": presses, "words": words} | more


def share(panel, site):
    return panel.press("link").root.locator(".rc-shared code").text_content().removeprefix(site.url)


def download(page, button, file):
    with page.expect_download() as started:
        tap(button)
    started.value.save_as(file)


def type_into(control, text):
    """Type in a box and stay there."""
    control.fill(text)
    settle(control.page)


def table(page, site, folder):
    address = "cthulhu/table/"
    go(page, site.url + address)
    editor, row = Panel(page.locator("rule-house")), "row-temporary-19"
    editor.set("table-name", "金曜の卓").set("skill_cap", 75).set("edges", "always").press("change", row)
    editor.set(f"{row}.name", "Hiccups").set(f"{row}.text", "しゃっくりが止まりません。").set(f"{row}.applies", False)
    editor.press("save", row)
    for section, text in (("madness#suffocation", "Ask <first> & roll."), ("checks", "ダイスは公開で振ります。")):
        editor.set("note.section", section).set("note.text", text).press("save", "note")
    for text in ("Weather\n1D6\n1-3:Rain\n4-6:霧", "Rumours\n2D6\n2-6:A drowned bell\n7-12:A sealed well"):
        editor.set("table.text", text).press("save", "table")
    editor.set("note.text", "Half a th").set("table.text", "Omens\n1D4\n1:A crow")
    words = [
        "金曜の卓",
        "Hiccups",
        "しゃっくりが止まりません。",
        "Ask <first> & roll.",
        "ダイスは公開で振ります。",
        "霧",
    ]
    yield "table", visit(page, address, *["undo"] * 8, words=[*words, "A sealed well"])
    yield "table-on-a-page", visit(page, "cthulhu/madness/", words=words[1:4])
    yield "table-link", visit(page, share(editor, site), "accept", stored={}, words=["Hiccups"])
    download(page, editor.root.locator('[data-action="export"]'), folder / TABLE_RULES)
    yield "table-file", visit(page, address, "accept", stored={}, file=TABLE_RULES, words=["Hiccups"])


def keeper(page, site, _):
    address = "cthulhu/keeper/"
    go(page, site.url + address)
    play = Play(page).tap("Use the example").own_dice()
    play.tap("Add a foe").fill(name="深きもの", dex=16, hp=9, armour=1).go()
    play.tap("Damage", "4", row="深きもの").tap("Status", "10 others", "Mark: Prone", row="Mio").tap("Next round")
    tap(play.tap("Sanity check").result_bar.get_by_role("button", name="1/1d6", exact=True))
    play.dice(80, 3, 40, 90, 2)
    yield "keeper", visit(page, address, *["undo"] * 5, words=["深きもの", "Cultist"])


def drafts(page, site, _):
    go(page, f"{site.url}cthulhu/create/")
    onward(guide(page).set("name", "作りかけ"))
    onward(guide(page).fill(**{"known.pow": 13, "known.edu": 17}).press("roll"))
    guide(page).press("add", "rerolls").set("rerolls.0.ability", "pow").dice(4, 4)
    yield "guided-draft", visit(page, "cthulhu/create/")

    go(page, f"{site.url}grail/sheet/")
    form = sheet(page).press("new", "example").set("name", "冬木").set("members.0.luck", "many")
    form.press("add", "members").set("members.2.name", "Shirou").set("members.2.hp", "?")
    type_into(form.control("name"), "冬木の")
    yield "sheet-draft", visit(page, "grail/sheet/")

    go(page, f"{site.url}cthulhu/sheet/")
    sheet(page).press("new", "example").set("name", "灯里")
    go(page, f"{site.url}cthulhu/play/")
    Play(page).own_dice().tap("Sanity check", "1/1d6").dice(72)
    yield "unfinished-move", visit(page, "cthulhu/play/")

    go(page, f"{site.url}wasteland/sheet/")
    sheet(page).press("new", "example").set("name", "漂流者")
    go(page, f"{site.url}wasteland/play/")
    opener, name, typed = PANELS["wasteland/play/"]
    tap(page.locator(f"rule-play button{opener}").first)
    Play(page).fill(**{name: typed})
    yield "open-panel", visit(page, "wasteland/play/")


def practice(page, site, _):
    go(page, f"{site.url}grail/practice/")
    form = Panel(page.locator("rule-practice")).press("new")
    _, seed, *kinds = json.loads(page.evaluate("localStorage['rulebook:grail:practice']"))["set"].split(".")
    posed = (pose(LIBRARY.book("grail").questions[kind], int(seed)) for kind in kinds)
    right, wrong, told, typed = islice((it for it in posed if type(it.right) is int), 4)
    form.set(right.name, right.right).press("check", right.name)
    form.set(wrong.name, wrong.right + 1).press("check", wrong.name)
    form.press("tell", told.name).set(typed.name, "41")
    yield "practice", visit(page, "grail/practice/")


def scenes(page, site, _):
    for book in LIBRARY.ids:
        address = f"{book}/learn/#scene"
        go(page, site.url + address)
        scene = Play(page).own_dice()
        script = min((it for it in rehearse(LIBRARY.book(book)).values() if len(it) > 2), key=len)
        for played, (way, entries) in enumerate(script, 1):
            tap(page.locator(f'[data-action="way"][data-argument="{way}"]'))
            for entry in entries:
                enter(scene, entry)
            if played == len(script) - 1:
                yield f"scene-{book}", in_book(book, visit(page, address, *["undo"] * played))
        yield f"scene-{book}-finished", in_book(book, visit(page, address, "keep"))


def in_book(book, made):
    return made | {"stored": {key: it for key, it in made["stored"].items() if key.startswith(f"rulebook:{book}:")}}


def enter(scene, entry):
    """Give the die, card or choice that the scene waits for."""
    if scene.root.locator(f'[data-awaited] button[value="{entry}"]').count():
        scene.choose(entry)
    elif scene.result_bar.locator("select").count():
        scene.fill(dice=entry).tap("OK")
    else:
        scene.dice(entry)


def characters(page, site, _):
    """A link to each book's example character."""
    for book in LIBRARY.ids:
        go(page, f"{site.url}{book}/sheet/")
        form = sheet(page).press("new", "example").set("name", "Linked 灯里")
        yield f"character-link-{book}", visit(page, share(form, site), "admit", stored={}, words=["Linked 灯里"])


def move_links(page, site, _):
    """The fullest link to a move that a book's calculators fill in for the example character."""
    for book in ("cthulhu", "wasteland"):
        go(page, f"{site.url}{book}/sheet/")
        sheet(page).press("new", "example").set("name", "Lent")
        moves = []
        for file in sorted((site.folder / book).glob("*/index.html")):
            go(page, f"{site.url}{book}/{file.parent.name}/")
            moves += page.locator('rule-calculator a[href*="#move-"]').evaluate_all("all => all.map(it => it.href)")
        yield f"move-link-{book}", in_book(book, visit(page, max(moves, key=len).removeprefix(site.url)))


def record_visits(page, site, folder):
    """Return each visit, with what the release `saw` at each step. Last comes the file of all that they stored."""
    visits, everything = {}, {}
    for use in (characters, move_links, drafts, scenes, keeper, practice, table):
        leave(page, site)
        visits |= use(page, site, folder)
        everything |= page.evaluate("({...localStorage})")
    leave(page, site)
    page.evaluate("items => Object.assign(localStorage, items)", everything)
    go(page, f"{site.url}cypher/sheet/")
    download(page, page.locator("[data-export-all]:visible").first, folder / ALL_BOOKS)
    books = json.loads((folder / ALL_BOOKS).read_text("utf-8"))["books"]
    keys = [f"rulebook:{book}:{key}" for book, items in books.items() for key in items if not key.startswith("save:")]
    visits["all-books"] = visit(page, "cypher/sheet/", stored={}, file=ALL_BOOKS, brings=keys)
    return {name: it | {"saw": seen(page, site, folder, it)} for name, it in visits.items()}


def seen(page, site, folder, made):
    """What a visit finds, less the controls and figures that never differ from a newcomer's: those are not stored."""
    [blank] = make(page, site, folder, {"stored": {}, "address": made["address"].partition("#")[0], "presses": []})
    steps = list(make(page, site, folder, made))
    assert all(a != b for a, b in pairwise(steps)), f"a press at {made['address']} did nothing"
    for part in ("controls", "values"):
        for name, usual in blank["shown"][part].items():
            if all(it["shown"][part].get(name, usual) == usual for it in steps):
                for it in steps:
                    it["shown"][part].pop(name, None)
    return steps
