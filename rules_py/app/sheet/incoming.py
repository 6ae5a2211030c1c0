"""Saves that come from a file or a link: which are new, which are here already, and which are second copies."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules_py.app.storage import history
from rules_py.app.storage.store import CHOSEN, SAVE, SWITCH, Save, Store
from rules_py.core import ReadError, Text, squeeze
from rules_py.core.fields import spell
from rules_py.core.saves import read_export


class IncomingSave(NamedTuple):
    """A readable save that waits for the reader's word. `same_name` is the id of the one here that has its name."""

    key: str
    text: str
    same_name: str = ""


class Sorted(NamedTuple):
    """What came. `known` has the id of each that is here already, and `problems` why each other cannot be read."""

    incoming: list[IncomingSave]
    known: list[str]
    problems: list[Text]


def sort_out(store: Store, texts: Sequence[str]) -> Sorted:
    """Compare saves with those that are here, by what they hold and not by how it was written."""
    here = [it for it in store.listed() if not it.problem]
    came = [store.listing(text) for text in texts]
    alike: dict[str, list[str]] = {}
    for it in here:
        alike.setdefault(it.content, []).append(it.id)
    contents = {it.content for it in came}
    # Of several with one name, the chosen one is meant, or else the newest.
    others = sorted((it for it in here if it.content not in contents), key=lambda it: it.id == store.read(CHOSEN))
    named = {squeeze(it.name.en): it.id for it in others if it.is_named}
    found = Sorted([], [], [])
    for place, (it, text) in enumerate(zip(came, texts, strict=True)):
        if it.problem:
            found.problems.append(it.problem)
        elif alike.get(it.content):
            found.known.append(alike[it.content].pop())
        else:
            same_name = named.pop(squeeze(it.name.en), "") if it.is_named else ""
            found.incoming.append(IncomingSave(f"{store.millis}-{place}", text, same_name))
    return found


def import_file(store: Store, text: str) -> tuple[list[Text], list[IncomingSave]]:
    """Add a file's new saves, and return what to tell the reader and the second copies. Raises `ReadError`."""
    texts, switches = read_export(store.book.id, text)
    if texts and (problem := store.listing(texts[0]).problem) and all(store.listing(it).problem for it in texts):
        raise ReadError(problem)
    said, same_names = import_saves(store, texts, switches, whole=texts != [text.strip()])
    return ([] if texts else [_imported(0)]) + said, same_names


def _saves(count: int) -> str:
    return "1 save" if count == 1 else f"{count} saves"


def _imported(count: int) -> Text:
    return Text(f"Imported {_saves(count)}.", f"{count}件を読み込みました。")


def import_saves(
    store: Store, texts: Sequence[str], switches: Mapping[str, str], *, whole: bool
) -> tuple[list[Text], list[IncomingSave]]:
    """Do as `import_file` does, with what a file holds."""
    incoming, known, problems = sort_out(store, texts)
    added = [store.add(it.text) for it in incoming if not it.same_name]
    if added and not store.chosen():
        store.choose(added[0])
    said = [_imported(len(added))] if added else []
    if known:
        said.append(Text(f"You already have {_saves(len(known))}.", f"{len(known)}件は登録済みです。"))
    for problem, count in Counter(problems).items():
        said.append(Text(f"Unreadable, and left out: {count}. ", f"{count}件は開けないため除きました。") + problem)
    return [*said, *_take_switches(store, switches, whole=whole)], [it for it in incoming if it.same_name]


def _take_switches(store: Store, switches: Mapping[str, str], *, whole: bool) -> Iterator[Text]:
    """Set the switches that the reader has not. In a `whole` export, one that is missing was at its default."""
    own = store.switches()
    for name, _, theirs in list(_differing(store, switches)):
        if name not in own:
            label = store.book.switches[name].label
            yield Text(
                f"“{label.en}” is now set as in the file: {theirs.en}.",
                f"「{label.ja}」をファイルに合わせて「{theirs.ja}」にしました。",
            )
    for name, position in switches.items():
        if name not in own and store.is_position(name, position):
            store.put(SWITCH.key + name, position)
    defaults = {name: spell(it.default) for name, it in store.book.switches.items() if whole}
    yield from switch_notes(store, defaults | dict(switches))


def switch_notes(store: Store, switches: Mapping[str, str]) -> Iterator[Text]:
    """Mention each switch that stood otherwise where a save came from."""
    for name, ours, theirs in _differing(store, switches):
        label = store.book.switches[name].label
        yield Text(
            f"“{label.en}” differs: {theirs.en} where this came from, and {ours.en} here. Yours is kept.",
            f"「{label.ja}」の設定が違います。送り元は「{theirs.ja}」、こちらは「{ours.ja}」です。設定は変更していません。",
        )


def _differing(store: Store, switches: Mapping[str, str]) -> Iterator[tuple[str, Text, Text]]:
    """Yield the name, our position and theirs. A remembered paste is not worth mentioning."""
    for name, ours in store.positions().items():
        switch = store.book.switches[name]
        is_given = bool(switch.options) and name in switches and store.is_position(name, switches[name])
        if is_given and (theirs := switch.field.read(switches[name])) != ours:
            yield name, switch.field.show(ours), switch.field.show(theirs)


def admit(store: Store, incoming_save: IncomingSave, *, replacing: bool) -> Save:
    """Store a save over the one of the same name as a step that can be undone, or else beside it."""
    if replacing and store.readable(incoming_save.same_name):
        save_id, what = incoming_save.same_name, Text("replacement with another copy", "別のデータでの置き換え")
        history.commit(store, {SAVE.key + save_id: incoming_save.text}, what)
    else:
        save_id = store.add(incoming_save.text)
    return store.save_from(incoming_save.text, save_id)
