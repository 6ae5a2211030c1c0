"""What if, on a phone: each question takes at most four taps once its numbers are typed."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.reader import calculator, double_tap, second_tab, settle, tap, visit
from tests.browser.support import wait_until

PHONE = {"width": 390, "height": 844}


class Asker:
    """A reader at one calculator. Every touch counts, that on a box before typing too, and nothing is unfolded free."""

    def __init__(self, page, address, rule, **numbers):
        if address:
            visit(page, address)
        self.page, self.taps = page, 0
        self.form = calculator(page, rule).fill(**numbers)
        self.panel = self.form.root.locator("rule-what-if")

    def tap(self, name):
        return self.pass_by(name).ready()

    def pass_by(self, name):
        """Tap on the way to another question, without waiting for this one's chart."""
        return self._count(self.form.root.get_by_role("button", name=name, exact=True).last)

    def touch(self, target):
        return self._count(target).ready()

    def _count(self, target):
        self.taps += 1
        assert self.taps <= 4
        tap(target)
        return self

    def type(self, label, text):
        self.touch(self.panel.get_by_label(label, exact=True))
        self.page.keyboard.insert_text(text)
        return self.ready()

    def ready(self):
        wait_until(self.page, gone="[data-pending], [data-behind], [aria-busy], rule-what-if:not([data-live])")
        return self

    @property
    def table(self):
        rows = "rows => rows.map(row => [...row.cells].map(it => it.textContent))"
        return self.panel.locator("table").first.locator("tr").evaluate_all(rows)

    @property
    def bars(self):
        return self.panel.locator(".rw-bar > b").all_text_contents()


@pytest.fixture
def phone(come_back):
    return come_back(PHONE)


def test_how_hp_grows_survives_a_reload_and_goes_as_a_link(phone):
    it = Asker(phone, "cypher/hp-and-mp/", "cypher.max_hp").tap("What if").tap("Level").type("Try VIT", "8, 12, 18")
    table = it.table
    assert (table[0], table[1], table[-1]) == (
        ["Level", "VIT 8", "VIT 12", "VIT 18"], ["1", "7", "8", "11"], ["21", "71", "88", "115"],
    )  # fmt: skip
    expect(it.panel.locator(".rw-plot .rw-line")).to_have_count(3)
    expect(it.panel.locator(".rw-reading")).to_contain_text("Level 1, VIT 18 → 11")
    visit(phone)
    assert it.ready().table == table
    it.tap("Link")
    other = second_tab(phone)
    assert Asker(other, it.form.root.locator(".rc-shared code").text_content(), "cypher.max_hp").ready().table == table
    other.close()


def test_what_vit_is_needed_and_a_point_loads_by_finger_or_keys(phone):
    it = Asker(phone, "cypher/hp-and-mp/", "cypher.max_hp", level=5).tap("What if").type("Goal", "３０")
    expect(it.panel.get_by_role("status")).to_have_text("Maximum HP is at least 30 with VIT 17 to 40.")
    it.touch(it.panel.locator(".rw-plot text.rw-x", has_text="30"))
    assert (it.form.control("vit").input_value(), it.form.value("max_hp")) == ("30", 46)
    it.panel.locator(".rw-plot").press("ArrowRight")
    expect(it.panel.locator(".rw-reading [aria-live]")).to_have_text("VIT 31 → 47")
    phone.keyboard.press("Enter")
    assert it.ready().form.value("max_hp") == 47


def test_what_skill_passes_three_times_in_four_with_a_ticket(phone):
    it = Asker(phone, "ja/cthulhu/checks/", "cthulhu.check_with_tickets", tickets=1)
    it.tap("もしも").type("目指す確率（%）", "75")
    expect(it.panel.get_by_role("status")).to_have_text("確率が75%以上になるのは、目標値が50〜100のときです。")


def test_a_full_dodge_against_a_parry_by_a_sweep_and_by_a_pin(phone):
    it = Asker(phone, "cthulhu/combat/", "cthulhu.defend", skill=60).tap("What if").tap("Defence")
    assert it.tap("Full dodge declared").bars == ["60%", "80%", "60%", "—"]
    expect(it.panel.locator(".rw-gaps")).to_contain_text("A full dodge allows no parry.")
    it.touch(it.panel.locator("button.rw-bar").nth(1))
    it = Asker(phone, None, "cthulhu.defend").tap("Pin to compare")
    it.form.fill(full_dodge=False, method="parry")
    table = it.ready().table
    assert [table[1], table[2], table[-1]] == [
        ["Defence", "Parry", "Dodge"], ["Full dodge declared", "No", "Yes"], ["Odds", "Avoided 60%", "Avoided 80%"],
    ]  # fmt: skip
    expect(it.panel.locator(".rc-histogram path")).to_have_count(2)
    visit(phone)
    assert it.ready().table == table


def test_what_a_tables_critical_range_does(phone):
    visit(phone, "cthulhu/table/")
    phone.locator('input[name="critical_up_to"]').first.fill("10")
    settle(phone)
    it = Asker(phone, "cthulhu/checks/", "cthulhu.check", target=60)
    it.touch(it.form.root.locator(".rc-odds > summary"))
    rows = it.form.root.locator(".rc-odds tr")
    expect(rows.nth(0)).to_have_text("Your tableThe book")
    expect(rows.nth(1)).to_have_text("Critical10%5%")
    expect(it.form.root.locator(".rc-both")).to_be_visible()


def test_two_fighters_under_each_type_stay_the_same_two(phone):
    it = Asker(phone, "grail/combat/", "grail.attack", active_score=7, passive_score=3)
    own = it.ready().form.root.locator(".rc-odds > summary b").text_content()
    phone.set_viewport_size({"width": 360, "height": 640})
    expect(it.tap("What if").panel.locator(".rw-plot")).to_be_in_viewport(ratio=1)
    first, second, third = it.pass_by("Rule set").tap("Attack score").bars
    assert own.startswith(f"{second} to hit")
    assert float(first[:-1]) > float(second[:-1]) == float(third[:-1])
    it.touch(it.panel.locator("button.rw-bar").first)
    assert it.form.control("active_score").input_value() == "7"
    expect(it.form.root.locator(".rc-odds > summary b")).to_contain_text(f"{first} to hit")


def test_a_long_sweep_shows_progress_lets_a_roll_through_and_can_be_left(phone):
    it = Asker(phone, "grail/combat/", "grail.attack").pass_by("What if").pass_by("Defence score")
    it.panel.get_by_label("Try Defence score").fill("1..99")
    it.panel.get_by_label("Try Attack score").fill("1..25")
    phone.wait_for_function("document.querySelector('rule-what-if progress').value > 0.002")
    it.form.press("clear")
    assert it.form.value("hit") is None
    assert it.form.press("roll").value("hit") is not None
    expect(it.panel.locator("progress")).to_be_visible()
    expect(it.tap("Close").panel).to_have_count(0)


def test_a_double_tap_counts_once_and_half_a_range_moves_no_chart_away(phone):
    it = Asker(phone, "cypher/hp-and-mp/", "cypher.max_hp")
    double_tap(it.form.root.get_by_role("button", name="What if"))
    double_tap(it.ready().panel.get_by_role("button", name="Level", exact=True))
    expect(it.panel.locator("[aria-pressed=true]")).to_have_text(["VIT", "Level"])
    it.ready().type("Try VIT", "8..")
    expect(it.panel.get_by_role("alert")).to_be_visible()
    expect(it.panel.locator(".rw-plot")).to_be_visible()
    it.tap("Pin to compare").panel.get_by_role("button", name="Unpin").press("Enter")
    expect(it.ready().panel.get_by_role("button", name="Pin to compare")).to_be_focused()


def test_a_page_has_its_chart_already_and_fetches_the_panel_only_when_asked(first_visit):
    fetched = []
    first_visit.context.on("request", lambda it: re.search("what-if|feature-", it.url) and fetched.append(it.url))
    it = Asker(first_visit, "cypher/hp-and-mp/", "cypher.max_hp")
    expect(first_visit.locator("[data-chart] .rw-plot .rw-line")).to_have_count(3)
    assert fetched == []
    assert len(it.tap("What if").table) == 41
    assert len(fetched) == 3, "its script, its Python and the sweep"
