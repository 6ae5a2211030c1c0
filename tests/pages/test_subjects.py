"""answers.json, for somebody else's book."""

import json

import pytest

from rules_py.app.runtime import entry
from rules_py.site.build.errors import BuildError
from tests.pages.conftest import FILES

PAGES = {
    "docs/en/index.md": "# Tavern\n\n::: calculator tavern.bill\n",
    "docs/en/bar.md": "# The bar\n\n## Paying {#paying}\n\n::: calculator tavern.bill\n",
    "docs/en/glossary.md": "# Glossary\n\n::: glossary\n",
    "names.toml": '["bar#paying"]\nen = ["tab"]\n',
}


@pytest.mark.parametrize(
    ("query", "said", "address"),
    [
        ("the bill 4", 'data-value="12"', "/bar/#link=tavern.bill~0~"),
        ("tab mugs 4", 'data-value="12"', "/bar/#link=tavern.bill~0~"),
        ("勘定 杯数４", 'data-value="12"', "/bar/#link=tavern.bill~0~"),
        ("PAY4", 'data-value="12"', "/bar/#link=tavern.bill~0~"),
        ("はい", "One &lt;b&gt;&quot;drink&quot;&lt;/b&gt;.", "/glossary/#term-mug"),
    ],
)
def test_a_book_is_answered_from_its_declarations_and_opens_where_the_rule_is_stated(
    publish, tmp_path, query, said, address
):
    publish(PAGES | {"tavern.py": FILES["tavern.py"].replace('"勘定"', '"勘定", commands=("PAY{mugs}",)')})
    subjects = json.loads((tmp_path / "site/answers.json").read_bytes())
    spec = {"book": "tavern", "frame": ["en", "rq", "/"], "query": query, "reading": "", "subjects": subjects}
    entry.start('["tavern"]')
    html = json.loads(entry.handle(json.dumps({"op": "rule-answer", "spec": spec})))["html"]
    assert said in html
    assert f'href="{address}' in html


def test_a_command_must_name_the_rules_own_inputs(publish, caplog):
    with pytest.raises(BuildError):
        publish(PAGES | {"tavern.py": FILES["tavern.py"].replace('"勘定"', '"勘定", commands=("PAY{cups}",)')})
    assert "a command of tavern.bill names 'cups'" in caplog.text
