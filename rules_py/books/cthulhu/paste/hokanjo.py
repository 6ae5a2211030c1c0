"""キャラクター保管所's JSON, which knows a built-in skill only by its place, and says where its points came from."""

from typing import Any

from rules_py.core import Text, read_whole

from ..abilities import DICE
from ..skills import skill_name
from .labels import name_in
from .sheet import Entry, Sheet, Split, numbers_of, one_line

_GROUPS = {
    "TBA": "dodge kick grapple fist head_butt throw martial_arts handgun submachine_gun shotgun machine_gun rifle",
    "TFA": "first_aid locksmith conceal hide listen sneak photography psychoanalysis track climb library_use "
    "spot_hidden",
    "TAA": "drive mechanical_repair heavy_machinery ride swim craft pilot jump electrical_repair navigate disguise",
    "TCA": "fast_talk credit_rating persuade bargain own_language",
    "TKA": "medicine occult chemistry mythos art accounting archaeology computer_use psychology anthropology biology "
    "geology electronics astronomy natural_history physics law pharmacy history",
}
# The total, and then the columns in the order of a `Split`.
_COLUMNS = "PDSKAO"
_SPECIALITIES = {
    "drive": "unten_bunya", "craft": "seisaku_bunya", "pilot": "main_souju_norimono", "own_language": "mylang_name",
    "art": "geijutu_bunya",
}  # fmt: skip


def _list(raw: object) -> list[object]:
    return raw if isinstance(raw, list) else []


def read_hokanjo_json(data: dict[str, Any]) -> Sheet:
    """Read the JSON at a sheet's address."""
    entries, unread = [], []
    for group, keys in _GROUPS.items():
        built_in = [skill_name(key, one_line(data.get(_SPECIALITIES.get(key, "")))).ja for key in keys.split()]
        names = [*built_in, *map(one_line, _list(data.get(f"{group}Name")))]
        columns = [_list(data.get(group + column)) for column in _COLUMNS]
        if len(columns[0]) < len(built_in):
            # With a row missing, the places of the rest mean nothing.
            unread.append(f"{group}P: {', '.join(map(one_line, columns[0]))}".strip())
            continue
        for place in range(max(len(names), len(columns[0]))):
            label = names[place] if place < len(names) else ""
            cells = [one_line(column[place]) if place < len(column) else "" for column in columns]
            total, *points = (read_whole(cell or 0, percent=True) for cell in cells)
            figures = [it for it in points if it is not None]
            name = name_in(label, total)
            if name and total is not None and len(figures) == len(points) and (cells[0] or not any(figures)):
                entries.append(Entry.named(name, total, Split(*figures)))
            elif label or total != 0:
                unread.append(" ".join(filter(None, (label or f"{group}P[{place}]", *cells))))
    labelled = {label: data.get(f"NP{place}") for place, label in enumerate((*DICE, "hp", "mp"), 1)}
    return Sheet(
        Text("Character Hokanjo's JSON", "キャラクター保管所のJSON"),
        one_line(data.get("pc_name")),
        numbers_of(labelled | {"san": data.get("SAN_Left")}),
        entries,
        {"職業": one_line(data.get("shuzoku")), "年齢": one_line(data.get("age"))},
        unread if entries else (),
    )
