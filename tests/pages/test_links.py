"""A link that the engine or a book makes leads somewhere, or the build says what to add."""

from pathlib import Path

import pytest

import rules_py.app
from rules_py.site.pages.links import written_links
from tests.pages.conftest import FILES

TOOLS = """
from rules_py.core import Ask, Guide, Link, Stage, Tracker, question


class Guest(NamedTuple):
    name: Annotated[str, Text("Name")] = ""


TRACKER = Tracker(Guest, Text("Guest"))
GUIDE = Guide([Stage(bill, Text("A first round"))])


@question(bill, "coins", see="#bill")
def round_of_ale(random):
    return Ask(Text("What do two mugs cost?"), {"mugs": 2})
"""
BOOK = {"tavern.py": FILES["tavern.py"] + TOOLS}
INDEX = "# Tavern\n\n## The bill {#bill}\n\n::: calculator tavern.bill\n"


@pytest.mark.parametrize("folder", ["", "tavern/"])
def test_the_pages_that_the_engine_links_to_are_written_for_the_author(publish, caplog, folder):
    read = publish(BOOK | {f"docs/{lang}/{folder}index.md": INDEX for lang in ("en", "ja")})
    assert caplog.text == ""
    app = Path(rules_py.app.__file__).parent.rglob("*.py")
    addresses = {address for file in app for _, address in written_links(file)}
    assert {"sheet/", "play/"} <= addresses
    for address in addresses:
        page, _, anchor = address.partition("#")
        assert read(folder + page).select(f"#{anchor}" if anchor else "h1"), address
    for name in ("sheet", "play", "create", "practice"):
        page = read(folder + name)
        assert len(page.select(f"rule-{name}")) == 1
        assert page.select_one(".rb-language")["href"].endswith(f"ja/{folder}{name}/")


def test_an_authors_own_page_is_kept_and_gains_only_a_missing_embed(publish):
    pages = {"index": INDEX, "sheet": "# Guests\n\nSign here.", "practice": "# Quiz\n\n::: practice"}
    order = {"book.toml": 'pages = ["index", "sheet", "practice"]'}
    read = publish(BOOK | order | {f"docs/en/{name}.md": text for name, text in pages.items()})
    assert "Sign here." in read("sheet").text
    assert len(read("sheet").select("rule-sheet")) == len(read("practice").select("rule-practice")) == 1


@pytest.mark.parametrize("folder", ["", "tavern/"])
@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("#bills", "add {#bills} to a heading of docs/en/BOOK/index.md; did you mean '#bill'?"),
        ("prices/#ale", "add the page docs/en/BOOK/prices.md"),
        ("index.md#bill", "write the page's address, '#bill'"),
        ("sheet.md", "write the page's address, 'sheet/'"),
    ],
)
def test_a_dead_link_to_a_rule_is_reported_and_the_book_still_builds(publish, caplog, folder, address, advice):
    module = BOOK["tavern.py"].replace('"#bill"', repr(address))
    assert publish({"tavern.py": module, f"docs/en/{folder}index.md": INDEX})(folder).h1
    advice = advice.replace("BOOK/", folder)
    (message,) = caplog.messages
    assert message.endswith(
        f"tavern.py: warning: the question round_of_ale: the link {address!r} leads nowhere: {advice}"
    )


@pytest.mark.parametrize(
    ("old", "new", "giver"),
    [
        ('round"))', 'round"), see="prices/")', "the stage bill"),
        (
            "    return Bill(",
            '    mugs > 8 and t.warn(Link("Too many", to="prices/"))\n    return Bill(',
            "tavern.py:16",
        ),
        ('f"tallied {mugs} × 3"', 'Link("Tallied", to="prices" + "/")', "docs/en/index.md"),
        ("TRACKER =", 'TIP = Setting("tip", "Tip", Between(0, 9), 1, see="prices/")\nTRACKER =', "the setting tip"),
    ],
)
def test_every_way_to_give_an_address_is_checked(publish, caplog, old, new, giver):
    module = BOOK["tavern.py"].replace(old, new).replace("Stage, Tracker", "Setting, Stage, Tracker")
    publish({"tavern.py": module, "docs/en/index.md": INDEX})
    (message,) = caplog.messages
    assert f"{giver}: the link " in message.replace("warning: ", "")
    assert message.endswith("add the page docs/en/prices.md")
