"""The one way to accept a deliberate break: CHANGELOG.md names it.

Under "Breaks" or "Changed rulings", write the name in backticks in the first sentence of an entry. The rest of the
entry gives the upgrade step, and accepts nothing. A rule's id also accepts new results from its released examples.
"""

import re
from pathlib import Path

CHANGELOG = (Path(__file__).parents[2] / "CHANGELOG.md").read_text("utf-8")


def announced(release, changelog=CHANGELOG):
    """The names whose breaks the changelog has announced since a release."""
    since, _ = re.split(rf"^## {release}\b", changelog, flags=re.MULTILINE)
    sections = re.findall(r"^### (?:Breaks|Changed rulings).*?(?=^#|\Z)", since, re.MULTILINE | re.DOTALL)
    openings = re.findall(r"^- (.*?)(?:[.:]\**\s|(?=^- )|\Z)", "".join(sections), re.MULTILINE | re.DOTALL)
    return set(re.findall(r"`([^`]+)`", " ".join(openings)))


def unannounced(breaks, names):
    """Return a line for each break that is not among the announced `names`, beginning with the name to announce."""
    named = ((re.sub(r"^(rules_py\.\w+\.|\w+ (setting|switch) )", "", place), fault) for place, fault in breaks)
    return [f"`{name}` {fault}" for name, fault in named if name not in names]
