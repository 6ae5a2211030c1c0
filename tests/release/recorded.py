"""What each release offered and stored, as `record.py` wrote it into a folder named after the release's commit."""

import json
from math import isclose
from pathlib import Path

FOLDER = Path(__file__).parent
RELEASES = sorted(file.parent.name for file in FOLDER.glob("*/surface.json"))

# Wording that a release had wrong, and what it should have said. Stored logs keep the old words.
CORRECTED = {
    " You may be somewhat cool-headed in going about it.\\n3:": "\\n3:",
    "その目的のためであれば、ある程度は落ち着いて行動できます。\\n3:": "\\n3:",
    "人から声をかけられるまで、自分からは動けません。": "症状が続く間は、そのつど誰かに促されなければ何もできません。",
    "たびに喪失量＋": "たびにSAN値減少＋",
    "吐いてしまい、喪失量＋": "吐いてしまい、SAN値減少＋",
    "正気度の喪失量は2倍": "SAN値減少は2倍",
}


def read(release, name):
    text = (FOLDER / release / f"{name}.json").read_text("utf-8")
    if name in ("examples", "links"):
        for wrong, right in CORRECTED.items():
            text = text.replace(wrong, right)
    return json.loads(text)


def books(release):
    return sorted(file.stem.removeprefix("storage-") for file in (FOLDER / release).glob("storage-*.json"))


def visits(release):
    """A release's visits by name. The first release stored nothing that needs one."""
    return {} if release == "f4823aa" else read(release, "visits")


def undone(release, book):
    """The chosen save's state after each step of its history is undone."""
    items = read(release, f"storage-{book}")
    steps = json.loads(items[f"rulebook:{book}:undo:{items[f'rulebook:{book}:chosen']}"])["steps"]
    if all("before" in it for it in steps):
        return [json.loads(it["before"])["state"] for it in reversed(steps)]
    states = read(release, f"undone-{book}")["states"]
    assert len(states) == len(steps)
    return states


def differences(released, now, place=""):
    """Yield each place where `now` lacks or has changed a released JSON value.

    An object may have gained keys, as a state does. That no result has gained any is checked with the surface.
    """
    if isinstance(released, dict) and isinstance(now, dict):
        for key, item in released.items():
            if key in now:
                yield from differences(item, now[key], f"{place}/{key}")
            else:
                yield f"{place}/{key} is gone"
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, pair in enumerate(zip(released, now, strict=True)):
            yield from differences(*pair, f"{place}/{index}")
    elif type(released) is not type(now) or not (isclose(released, now) if type(now) is float else released == now):
        yield f"{place} was {released!r}, and is {now!r}"
