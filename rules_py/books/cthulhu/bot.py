"""How BCDice judges a d100. Its ranges are fixed, so a table that changes them must read some dice for itself."""

from rules_py.core import Table, Text

from .settings import CHECK_FUMBLE_FROM, CRITICAL_UP_TO, EDGES

# The highest critical and the lowest fumble of each command.
RANGES = {"CCB": (5, 96), "CC": (1, 100)}
COMBINED = {"CCB": "CBRB", "CC": "CBR"}


def span(low: int, high: int) -> Text:
    """Write a range of faces."""
    return Text(str(low)) if low == high else Text(f"{low}–{high}", f"{low}〜{high}")


def command_for(critical: int, fumble: int) -> str:
    """Return the command to roll with under these ranges: the house's own, unless the other fits them."""
    return "CC" if (critical, fumble) == RANGES["CC"] else "CCB"


def bot_command() -> str:
    """Return the command that this table rolls checks with."""
    return command_for(CRITICAL_UP_TO.aside, CHECK_FUMBLE_FROM.aside)


def printed(die: int, target: int) -> str:
    """Return the outcome that the bot prints."""
    critical, fumble = RANGES[bot_command()]
    if die > target or die == 100:
        return "fumble" if die >= fumble else "failure"
    return "critical" if die <= critical else "special" if die <= target // 5 else "success"


def caveat(critical_up_to: int, fumble_from: int, edges: str) -> Text | None:
    """Say how the bot's judging differs from that of a table with these settings, if it does."""
    name = command_for(critical_up_to, fumble_from)
    critical, fumble = RANGES[name]
    if (critical, fumble) == (critical_up_to, fumble_from):
        if edges == "judged":
            return None
        return Text(
            f"BCDice's {name} has no critical above the target, and no fumble within it. Read those dice yourself.",
            f"BCDiceの{name}は、目標値を超えた出目をクリティカルに、目標値以下の出目をファンブルにしません。"
            "出目を見て判断してください。",
        )
    lows, highs = span(1, critical), span(fumble, 100)
    return Text(
        f"BCDice's {name} fixes criticals at {lows.en} and fumbles at {highs.en}, unlike your table. "
        "When it rolls, read the die yourself.",
        f"BCDiceの{name}はクリティカルが{lows.ja}、ファンブルが{highs.ja}で固定されていて、この卓とは異なります。"
        "BCDiceで振るときは、出目を見て判断してください。",
    )


def table_caveat() -> Text | None:
    """Return the caveat for this table."""
    return caveat(CRITICAL_UP_TO.aside, CHECK_FUMBLE_FROM.aside, EDGES.aside)


def check_command(target: int) -> str:
    """Return the dice-bot command for a check. BCDice does not judge a target of 0, so that is a bare d100."""
    return f"{bot_command()}<={target}" if target else "1D100"


def offer_check(t: Table, *targets: int, criticals: bool = True) -> None:
    """Offer the command for one die against one target or two, with any caveat beside it."""
    if criticals and any(targets) and (words := table_caveat()):
        t.note(words)
    if len(targets) > 1:
        t.command(f"{COMBINED[bot_command()]}({','.join(map(str, targets))})")
    else:
        t.command(check_command(targets[0]))
