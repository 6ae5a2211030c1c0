"""Cells in a walk-through and in the lab, a calculator's code, and the sandbox in which they run."""

import json
import re

import nbformat
from playwright.sync_api import expect

from tests.browser.cells import ALL_REFUSED, PRYING, REPORT, Cell, lab_link, listening
from tests.browser.reader import Panel, calculator, second_tab, visit, walk
from tests.browser.support import ROOT, wait_until

BLOCKED = "Content Security Policy|sandboxed|Failed to load resource"


def test_a_walkthroughs_cell_is_edited_run_kept_and_reset(page):
    visit(page, "cypher/learn/")
    page.locator("#show-python").check()
    cell, built = Cell(page, 1), page.locator('rule-calculator[data-rule="cypher.draw_cards"]')
    cell.write("print(ceil(7 / 2))\ncalculator(cypher.max_hp, vit=18, level=1)").editor.press("Shift+Enter")
    wait_until(page, "rule-cell[data-state=done]")
    expect(cell.output.locator("pre")).to_have_text("4")
    expect(built).to_be_hidden()
    cell.frame.locator('[name="level"]').fill("４")
    expect(cell.frame.locator('output[name="max_hp"]')).to_have_attribute("data-value", "26")

    question = Cell(page, 2).run()
    question.frame.locator("[data-ask] input").fill("-2")
    question.frame.locator("[data-ask] input").press("Enter")
    expect(question.output).to_contain_text("That rounds down.")
    question.frame.get_by_role("link").first.click()
    page.wait_for_url("**/cypher/cards/#modifier")
    expect(page.locator("iframe")).to_have_count(0)
    assert page.evaluate("localStorage.getItem('rulebook:cypher:answers')") is None

    visit(page, "cypher/learn/")
    expect(cell.editor).to_contain_text("print(ceil(7 / 2))")
    with page.expect_download() as saved:
        page.locator(".rb-take a").click()
    taken = [it for it in nbformat.read(saved.value.path(), 4).cells if it.cell_type == "code"]
    assert (taken[2].source[:18], taken[3].source[:4], taken[3].outputs) == ("print(ceil(7 / 2))", "ask(", [])
    expect(cell.press("reset").press("undo").editor).to_contain_text("print(ceil(7 / 2))")
    cell.press("reset")
    expect(cell.editor).to_contain_text("cypher.draw_cards")
    expect(built).to_be_visible()
    assert page.evaluate("Object.keys(localStorage).filter(it => it.startsWith('rulebook-cells'))") == []


def test_an_endless_cell_is_stopped_while_calculators_answer(page):
    visit(page, "cypher/learn/#end")
    page.locator("#show-python").check()
    endless, later = Cell(page, 2), Cell(page, 3)
    endless.write("print('begun')\nwhile True: pass").press("run")
    wait_until(page, "rule-cell iframe")
    expect(endless.output).to_have_text("begun")
    form = calculator(page, "cypher.movement")
    before = form.root.locator("output").first.inner_text()
    form.fill(agi=5)
    expect(form.root.locator("output").first).not_to_have_text(before)
    endless.press("stop")
    expect(endless.root.get_by_role("status")).to_have_text("Stopped")
    expect(endless.output).to_have_text("begun")

    modules = "fractions, statistics, itertools, traceback, decimal, csv, asyncio, unicodedata"
    later.write(f"import {modules}\nprint(fractions.Fraction(ceil(2.5), 6), '日本'.encode('shift_jis'))\n1 / 0").run()
    expect(later.output).to_contain_text(r"1/2 b'\x93\xfa\x96{'")
    expect(later.output).to_contain_text("Cell 4, line 3 1 / 0 ZeroDivisionError")


def test_a_rule_that_the_reader_writes_is_live_and_can_be_stopped(page):
    visit(page, "ja/lab/")
    page.get_by_role("button", name="ルールを書く").click()
    rule, sweep = Cell(page, 0), Cell(page, 1).run()
    expect(sweep.output.locator("svg").first).to_be_visible()
    rule.frame.locator('[name="gap"]').fill("14")
    expect(rule.frame.locator(".rc-odds summary").first).to_contain_text("2.8%")
    rule.frame.locator('[data-action="vary"]').click()
    expect(rule.frame.locator("rule-what-if[data-live] svg").first).to_be_visible()

    source = "\n".join(rule.editor.locator(".cm-line").all_text_contents())
    rule.write(source.replace("    total =", "    while gap == 3: pass\n    total =")).run()
    expect(rule.frame.locator('[name="gap"]')).to_have_value("9")
    rule.frame.locator('[name="gap"]').fill("3")
    rule.press("stop")
    expect(sweep.run().root).to_have_attribute("data-state", "done")


def test_a_scene_is_played_in_a_cell(page):
    visit(page, lab_link("from rules_py.books import cypher\nfrom rules_py.views import *\nscene(cypher.FIRST_SCENE)"))
    play = Cell(page, 0).run().frame.locator("rule-play[data-live]")
    before = play.inner_text()
    play.locator("button[data-changes]:enabled").first.click()
    expect(play).not_to_have_text(before, use_inner_text=True)
    assert page.evaluate("localStorage.getItem('rulebook:cypher:scene')") is None


def test_code_from_a_link_waits_to_be_run_and_has_no_way_out(open_page, site):
    page = open_page(base_url=site.url, allow=BLOCKED, service_workers="allow")
    with listening() as (address, heard):
        visit(page, lab_link(PRYING.replace("ADDRESS", address), REPORT))
        page.evaluate("localStorage.setItem('rulebook:cypher:chosen', '1'); caches.open('rulebook')")
        prying, report = Cell(page, 0), Cell(page, 1)
        expect(prying.editor).to_contain_text("import js")
        assert (page.locator("iframe").count(), prying.root.get_attribute("data-state")) == (0, "idle")

        page.locator('.rb-lab-notice [data-action="run-all"]').click()
        wait_until(page, "rule-cell + rule-cell[data-state=done]")
        prying.frame.get_by_role("link", name="Away").click()
        prying.frame.get_by_role("button", name="Send").click()
        expect(report.run().output).to_have_text(" ".join(ALL_REFUSED))
        expect(prying.frame.locator("body")).to_contain_text("Away")
        expect(prying.frame.locator("body")).not_to_contain_text("SCRIPTED", use_inner_text=True)
        assert heard == []
        page.evaluate("to => fetch(to).catch(() => {})", address)
        assert heard, "the page itself can reach the server"


def test_a_notebook_is_kept_sent_and_saved_and_none_is_written_over(page, tmp_path):
    visit(page, "lab/")
    Cell(page, 0).write("mine = '日本語 </script>'")
    Panel(page.locator("rule-lab")).press("link")
    Cell(page, 1).write("later = 1")
    expect(page.locator("rule-lab code")).to_have_count(0)
    Panel(page.locator("rule-lab")).press("link")
    link = page.locator("rule-lab code").inner_text()
    with page.expect_download() as saved:
        page.locator('rule-lab [data-action="export"]').click()
    notebook = nbformat.read(saved.value.path(), 4)
    nbformat.validate(notebook)
    assert re.search(r"%pip install .*http://localhost:\d+/table/rules/assets/.*\.whl", notebook.cells[0].source)

    other = second_tab(page)
    visit(other, link)
    expect(Cell(other, 0).editor).to_have_text("mine = '日本語 </script>'")
    Cell(other, 0).write("theirs = 1")
    picker = page.get_by_role("combobox", name="Notebook")
    expect(picker.locator("option")).to_have_count(2)
    expect(Cell(page, 0).editor).to_contain_text("mine")
    visit(other)
    expect(Cell(other, 0).editor).to_have_text("theirs = 1")
    visit(page)
    expect(Cell(page, 0).editor).to_contain_text("mine")

    (tmp_path / "bad.ipynb").write_text("{}")
    page.locator("rule-lab input").set_input_files(tmp_path / "bad.ipynb")
    expect(page.locator("rule-lab [role=alert]")).to_contain_text("not a Jupyter notebook")
    Cell(page, 0).press("remove")
    page.locator('[data-action="delete"]').dblclick()
    expect(Cell(page, 0).editor).to_have_text("theirs = 1")
    page.locator('.rb-lab-notice [data-action="undo"]').click()
    expect(Cell(page, 0).editor).to_have_text("later = 1")
    page.locator('.rb-lab-notice [data-action="undo"]').click()
    expect(Cell(page, 0).editor).to_contain_text("mine")
    Cell(page, 0).press("remove")
    page.locator("rule-lab input").set_input_files(saved.value.path())
    expect(Cell(page, 0).editor).to_contain_text("mine")
    expect(page.locator("rule-cell")).to_have_count(len(notebook.cells) - 1)
    expect(picker.locator("option")).to_have_count(3)
    visit(page)
    expect(Cell(page, 0).editor).to_contain_text("mine")
    page.locator("rule-lab input").set_input_files(saved.value.path())
    expect(page.locator(".rb-lab-notice")).to_contain_text("Nothing here has been run")
    expect(picker.locator("option")).to_have_count(3)


def test_a_notebook_is_named_and_ordered_and_its_text_is_drawn_but_fetches_nothing(page):
    visit(page, "lab/")
    page.get_by_role("button", name="Blank").click()
    expect(Cell(page, 0).editor).to_be_focused()
    page.keyboard.type("x = 1")
    expect(page.locator('[data-action="reset"]')).to_have_count(0)
    page.get_by_role("button", name="+ Text").click()
    page.keyboard.insert_text(
        "## Leap <!-- #leap -->\n**far** <img src=x> ![map](x.png) [no](javascript:1) [yes](http://localhost/)"
    )
    page.get_by_role("button", name="Move this cell up").last.click()
    page.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Rename").click()
    page.keyboard.type("Jumps\n")

    visit(page)
    text = page.locator("rule-cell:first-child .rb-cell-text")
    expect(text).to_have_text("Leap far <img src=x> map [no](javascript:1) yes")
    assert text.locator("*").evaluate_all("all => all.map(it => it.localName)") == ["h2", "p", "strong", "a"]
    expect(page.get_by_role("combobox", name="Notebook")).to_contain_text("Jumps")
    text.locator("h2").click()
    page.keyboard.press("Control+End")
    page.keyboard.type(" `now`")
    page.keyboard.press("Shift+Enter")
    expect(text.locator("code")).to_have_text("now")


def test_the_file_of_all_books_carries_notebooks_and_edits_and_writes_over_none(page, tmp_path):
    file = ROOT / "tests/app/formats/all-books-4.json"
    visit(page, "cypher/sheet/")
    picker, said = page.locator("rule-sheet [type=file]"), page.locator("rule-sheet .rc-problems")
    picker.set_input_files(file)
    expect(said).to_have_text("Notebooks and edited cells: 2 imported.")
    with page.expect_download() as saved:
        page.locator("rule-keeping [data-export-all]").click()
    before, after = (json.loads(it.read_text("utf-8")) for it in (file, saved.value.path()))
    # A notebook's id is made anew.
    [notebook] = after["python"]["lab"].values()
    assert after | {"python": after["python"] | {"lab": {"1-2": notebook}}} == before

    other = second_tab(page)
    visit(other, "cypher/learn/")
    expect(Cell(other, 1).editor).to_have_text("2 + 2")
    Cell(other, 1).write("3 + 3")
    after["python"]["lab"] |= {"newer": notebook.replace('"format":1', '"format":2'), "cut": "{"}
    (tmp_path / "more.json").write_text(json.dumps(after))
    picker.set_input_files(tmp_path / "more.json")
    expect(said).to_contain_text(re.compile("1 already here. 1 put in the lab.* 2 left out as unreadable"))
    walk(page, "lab/")
    expect(Cell(page, 0).editor).to_have_text("2 + 2")
    walk(page, "cypher/learn/")
    expect(Cell(page, 1).editor).to_have_text("3 + 3")
    Cell(page, 1).write("4 + 4")
    expect(Cell(other, 1).editor).to_have_text("4 + 4")


def test_stored_cells_open_as_they_were_first_written(page):
    stored = (ROOT / "tests/app/formats/cells-1.json").read_text("utf-8")
    visit(page, "credits/")
    page.evaluate("items => void Object.assign(localStorage, items)", json.loads(stored))
    walk(page, "lab/")
    expect(Cell(page, 0).editor).to_have_text("1 + 1")
    walk(page, "cypher/learn/")
    page.locator("#show-python").check()
    expect(Cell(page, 1).editor).to_have_text("2 + 2")


def test_a_word_is_composed_through_an_input_method_and_tab_moves_on(page):
    visit(page, "ja/lab/")
    page.get_by_role("button", name="白紙").click()
    cell, keyboard = Cell(page, 0), page.context.new_cdp_session(page)
    cell.editor.press_sequentially("if 1:\n")
    keyboard.send("Input.imeSetComposition", {"text": "たいりょく", "selectionStart": 5, "selectionEnd": 5})
    keyboard.send("Input.insertText", {"text": "体力"})
    page.keyboard.type(" = 3")
    assert cell.editor.locator(".cm-line").all_text_contents() == ["if 1:", "    体力 = 3"]
    page.keyboard.press("Tab")
    expect(cell.root.locator('[data-action="run"]')).to_be_focused()


def test_a_calculator_shows_its_code_and_opens_in_the_lab_and_until_then_costs_nothing(first_visit):
    page, asked = first_visit, []
    page.on("request", lambda it: asked.append(it.url))
    visit(page, "cypher/hp-and-mp/")
    form = calculator(page, "cypher.max_hp").fill(vit=12, level=7)
    assert [it for it in asked if re.search("/(lab-|feature-|python_stdlib)", it)] == []
    tab, height = form.root.locator("[data-source]"), form.root.bounding_box()["height"]
    assert tab.evaluate("it => { it.hidden = true; return it.closest('.rc').getBoundingClientRect().height }") == height
    tab.evaluate("it => { it.hidden = false }")

    tab.click()
    expect(form.root.locator("rule-source")).to_contain_text("def max_hp(")
    expect(form.root.get_by_text("(VIT + 8) × (level + 1) ÷ 5")).to_be_visible()
    form.root.get_by_role("button", name="Open in the lab").click()
    expect(Cell(page, 1).editor).to_have_text("cypher.max_hp(vit=12, level=7)")
    assert page.evaluate("scrollY") == 0
    expect(Cell(page, 1).run().output.last).to_have_text("MaxHp(max_hp=32)")
    expect(Cell(page, 0).frame.locator('output[name="max_hp"]')).to_have_attribute("data-value", "32")


def test_a_cell_has_the_parts_of_the_standard_library_that_no_rule_uses(page):
    imports = "import decimal, statistics, unicodedata, zipfile"
    shown = "'正'.encode('shift_jis').hex(), unicodedata.name('あ'), decimal.Decimal(1) / 8, statistics.mean([1, 4])"
    page.goto(lab_link(f"{imports}\nprint({shown})"))
    expect(Cell(page, 0).run().output).to_have_text("90b3 HIRAGANA LETTER A 0.125 2.5")
