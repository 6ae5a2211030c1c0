"""The one way to accept a deliberate break: CHANGELOG.md names it, in backticks, in the first sentence of an entry.

The rest of the entry gives the upgrade step, and accepts nothing. Under "Breaks", a name accepts any change to that
thing. Under "Changed rulings" it accepts only a new default, or for a rule's id, new results from its examples.
"""

import re
from pathlib import Path

CHANGELOG = (Path(__file__).parents[2] / "CHANGELOG.md").read_text("utf-8")


def announced(release, heading, changelog=CHANGELOG):
    """The names that open the entries under a heading, in everything that came after a release."""
    since, _ = re.split(rf"^## {release}\b", changelog, flags=re.MULTILINE)
    sections = re.findall(rf"^### {heading}.*?(?=^#|\Z)", since, re.MULTILINE | re.DOTALL)
    openings = re.findall(r"^- (.*?)(?:\.\**\s|(?=^- )|\Z)", "".join(sections), re.MULTILINE | re.DOTALL)
    return set(re.findall(r"`([^`]+)`", " ".join(openings)))


def unannounced(breaks, release, changelog=CHANGELOG):
    """Return a line for each break of a release that is not accepted, beginning with the name to announce."""
    broken, ruled = (announced(release, heading, changelog) for heading in ("Breaks", "Changed rulings"))
    named = ((re.sub(r"^(rules_py\.\w+\.|\w+ (setting|switch) )", "", place), fault) for place, fault in breaks)
    return [
        f"`{name}` {fault}"
        for name, fault in named
        if not (name in broken or (name in ruled and fault.startswith("had the default")))
    ]
