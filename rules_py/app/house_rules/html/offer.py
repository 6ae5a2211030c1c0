"""Rules that a link or a file has brought: what they would change, and whether to take them up."""

from rules_py.app.house_rules.changes import changes
from rules_py.app.house_rules.editor import HouseRulesEditor
from rules_py.app.house_rules.html.calculators import mistakes_html
from rules_py.app.house_rules.html.parts import changes_html, homeless_html, press
from rules_py.app.house_rules.sharing import read_file
from rules_py.app.kit.html.markup import Frame, Html, tag
from rules_py.core.text import Text


def offer_html(frame: Frame, editor: HouseRulesEditor) -> Html:
    """Ask about the rules that wait for the reader's word."""
    rules, problems = read_file(editor.store.book, editor.memory.offered)
    found, name = list(changes(editor.store.book, editor.sections, editor.rules, rules)), rules.settings.name
    question = Text(f"Use the rules of “{name}”?", f"「{name}」のルールを使いますか？")
    words = Text(
        "Nothing has changed yet. They take the place of the rules in this browser, and Undo brings yours back. "
        "Your saves stay as they are.",
        "まだ何も変更していません。使うとこのブラウザの卓のルールと入れ替わりますが、あとで取り消せます。セーブデータは変わりません。",
    )
    losses = sum(it.is_loss for it in found)
    lost = Text(
        f"Your own rows, notes, tables and calculators that would go: {losses}.",
        f"いまある行・メモ・表・計算機のうち、{losses}件がなくなります。",
    )
    left_out = (frame.alert(Text("Left out. ", "次の項目は読み込みません。") + it) for it in problems)
    return tag(
        "div.rc-house-offer",
        tag("p.rc-title", frame.say(question if name else Text("Use these rules?", "このルールを使いますか？"))),
        tag("p.rc-hint", frame.say(words)),
        bool(losses) and tag("p.rc-fault", frame.say(lost)),
        left_out,
        bool(rules.calculators) and mistakes_html(frame, editor.store.book, rules.calculators),
        (
            homeless_html(frame, it)
            for it in dict.fromkeys(note.section for note in rules.notes)
            if it not in editor.sections
        ),
        changes_html(frame, sorted(found, key=lambda it: not it.is_loss)),
        tag(
            "div.rc-actions",
            press(frame, "accept", Text("Use these rules", "このルールを使う"), look="main"),
            press(frame, "decline", Text("Keep mine", "使わない"), look=""),
        ),
    )
