"""Effects as a sentence words them, and the actions that have them. Every word must be understood."""

import re

from rules_py.core import Text
from rules_py.site.importer.drafts import DICE, NAME, Draft, Reading, any_of, capitalised

_AMOUNT = rf"(?:{DICE}(?: ?\+ ?\d+)?|\d+)"
_POLITE = r"(?:さ?せ)?(?:します|する|できます|できる|ります|えます|える|います|ます|[しりるえいう])?"
_GAINS, _LOSSES = "回復|増|得|regain|recover|heal|restore|gain|get back", "減少|減|失|lose"
_FILLER = re.compile(r"(?:[、,;: ]|さらに|また|そして|\b(?:and|then|also|you|they)\b)*", re.IGNORECASE)


class Effects:
    """Reads the effects on one text's resources and tables."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.resource = resource = any_of(reading.names("resource", "money"))
        self._tables = {it: it for it in reading.names("table")}
        self._tables |= {re.sub("(?i) table$", "", it): it for it in self._tables}
        table = any_of(list(self._tables))
        self._pairs = rf"({resource})[がをは]、?({_AMOUNT})点?|({_AMOUNT}) (?:points? of )?({resource})"
        self._phrase = re.compile(
            rf"(?P<ja>(?:{resource}[がをは]、?{_AMOUNT}点?、?)+)(?P<verb>{_GAINS}|{_LOSSES}){_POLITE}"
            rf"|(?P<does>{_GAINS}|{_LOSSES})s? (?P<en>(?:(?:,? and |, )?{_AMOUNT} (?:points? of )?{resource})+)"
            rf"|「?(?P<table>{table})」?を(?:1回)?振{_POLITE}|rolls? (?:once )?on the (?P<rolled>{table})(?: table)?"
            rf"|(?:次の)?判定に、?\+(?P<bonus>\d+)(?:の(?:ボーナス|修正)を得)?{_POLITE}"
            rf"|(?:(?:gains?|gets?|adds?) )?\+(?P<plus>\d+) (?:to|on) "
            rf"(?:a|one|the|your|their)(?: next)? (?:check|roll|test)",
            re.IGNORECASE,
        )

    def read(self, words: str) -> list[str] | None:
        """The effects that folded words state, as declarations write them. None if the words say anything else."""
        if not _FILLER.fullmatch(self._phrase.sub("", words)):
            return None
        effects, reading = [], self._reading
        for found in self._phrase.finditer(words):
            if verb := found["verb"] or found["does"]:
                sign = Text(" − ", "−") if re.fullmatch(_LOSSES, verb, re.IGNORECASE) else Text(" + ", "＋")
                for pair in re.finditer(self._pairs, found["ja"] or found["en"], re.IGNORECASE):
                    amount = pair[2] or pair[3]
                    amount = f"({amount})" if "+" in amount else amount
                    effects.append(reading.find(pair[1] or pair[4]) + reading.say(sign) + amount)
            elif table := found["table"] or found["rolled"]:
                effects.append(reading.find(table) or reading.find(f"{table} table"))
            else:
                effects.append(reading.say(Text("check + ", "判定＋")) + (found["bonus"] or found["plus"]))
        return effects

    def after_arrow(self, effects: list[str] | None) -> str:
        return " → " + self._reading.say(Text(", ", "、")).join(effects) if effects else ""


def read_actions(reading: Reading, effects: Effects) -> None:
    """Draft each sentence that says what resting does, or what is paid for a named effect."""
    pays = (
        rf"(?P<paid>{effects.resource})を(?P<cost>\d+)点?(?:支?払(?:う|って|い)|消費(?:する|して|し))(?:と|ことで)?、?"
    )
    spends = rf"(?:you (?:can|may) )?(?:spend|pay) (?P<cost>\d+) (?P<paid>{effects.resource})"
    ways = (
        rf"{pays}[「《『【](?P<name>{NAME})[」》』】]を(?:使い|使用し|発動し|使って)、?(?P<does>.+)",
        rf"[「《『【]?(?P<name>{NAME})[」》』】]?(?:: ?|は、?){pays}(?P<does>.+)",
        r"(?P<name>(?:小|大)?(?:休憩|休息|睡眠|食事|瞑想|野営|治療|手当て?))(?:を?する|をとる|を取る)と、?(?P<does>.+)",
        rf"{spends} to (?:use|cast) \"?(?P<name>{NAME}?)\"?(?::|,| and) (?P<does>.+)",
        rf"(?P<name>{NAME}): {spends} (?:to|and|for) (?P<does>.+)",
        r"(?:when(?:ever)? you(?: take a)?|after a|during a) (?P<name>(?:\w+ )?(?:rest|sleep|camp)),? (?P<does>.+)",
    )
    patterns = [re.compile(it, re.IGNORECASE) for it in ways]
    for _, part, sentence in reading.sentences():
        found = next(filter(None, (it.fullmatch(sentence) for it in patterns)), None)
        if found and (done := effects.read(found["does"])):
            name = capitalised(reading.as_printed(found["name"]))
            cost = f": {reading.find(found['paid'])} {found['cost']}" if "paid" in found.groupdict() else ""
            reading.add("action", Draft(part, name + cost + effects.after_arrow(done), "rules", [name]))
            reading.read.add((part, sentence))
