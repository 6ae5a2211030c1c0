"""The panel's controls, around its chart or its comparison."""

import re
from collections.abc import Iterable

from rules_py.app.kit.html.markup import Child, Frame, Html, join, live_body, tag
from rules_py.app.what_if.choices import can_vary, moves
from rules_py.app.what_if.html.chart import sweep_html
from rules_py.app.what_if.what_if import CONTROL, WhatIf
from rules_py.core import Between, InputError, Text
from rules_py.core.fields import spell
from rules_py.core.sweep.axes import MOST_POINTS, Axis
from rules_py.core.sweep.figures import Figures
from rules_py.core.sweep.goal import Goal, read_goal
from rules_py.core.sweep.points import Sweep
from rules_py.core.text import number

_MOST_IN_VIEW = 6
_TESTS = {">=": Text("at least", "以上"), "<=": Text("at most", "以下"), "=": Text("exactly", "ちょうど")}


def panel_body(frame: Frame, panel: WhatIf, part: Child) -> Html:
    """Make the whole panel."""
    is_pinned = bool(panel.memory.pinned)
    pin = Text("Pin this instead", "固定し直す") if is_pinned else Text("Pin to compare", "固定して比べる")
    close = frame.say("Close", "閉じる")
    return live_body(
        tag(
            "div.rw-head",
            frame.button("pin", pin),
            is_pinned and frame.button("unpin", Text("Unpin", "固定を外す"), look="quiet"),
            frame.button("share", Text("Link", "リンク"), look="quiet"),
            tag("button.rc-button.rc-quiet", "×", type="button", data_action="close", aria_label=close, title=close),
        ),
        part,
    )


def sweep_part(frame: Frame, panel: WhatIf, sweep: Sweep | None, *, is_done: bool) -> Html:
    """Make the controls of a sweep, and its chart if it is finished. Without one the last chart stays, dimmed."""
    if panel.measures and panel.inputs and not panel.varied:
        words = Text(
            "Choose something to vary. Or pin this answer, change anything, and see both.",
            "変えてみる値を選んでください。この結果を固定してから入力を変えると、2つを並べて比べることもできます。",
        )
        return join(_chips(frame, panel, None), frame.alert(panel.problem), tag("p.rc-hint", frame.say(words)))
    if not (panel.measure and panel.varied):
        words = Text(
            "There is nothing here to chart. Pin this answer, change anything, and see both.",
            "グラフにできる値はありません。この結果を固定してから入力を変えると、2つを並べて比べられます。",
        )
        return join(frame.alert(panel.problem), tag("p.rc-hint", frame.say(words)))
    chart, bad_goal = _chart(frame, panel, sweep) if sweep and is_done else (None, None)
    return join(
        _chips(frame, panel, sweep),
        tag(
            "div.rc-fields",
            _figure(frame, panel),
            [_values(frame, panel, it) for it in panel.varied if isinstance(it.field.kind, Between)],
            not panel.measure.is_words and _goal(frame, panel, is_bad=bool(bad_goal)),
        ),
        tag("div.rc-problems", frame.alert(panel.problem), frame.alert(bad_goal)),
        tag("progress", value=0, hidden=is_done, aria_label=frame.say("Working out", "計算中")),
        tag("div.rw-result", tag("div", chart, data_same=not chart), inert=is_done and not chart),
    )


def _chart(frame: Frame, panel: WhatIf, sweep: Sweep) -> tuple[Child, Text | None]:
    """Return the chart, and what is wrong with the goal."""
    assert panel.measure
    figures, memory = Figures.of(sweep, panel.measure), panel.memory
    memory.scale = figures.scale
    goal, problem = None, None
    try:
        goal = read_goal(figures, memory.goal, memory.test) if memory.goal.strip() else None
    except InputError as error:
        problem = error.message
    chart = sweep_html(frame, figures, goal, own=panel.own_place(sweep), loads=True)
    return (not goal and _unmoved(frame, figures), chart, goal and _wider(frame, figures, goal)), problem


def _unmoved(frame: Frame, figures: Figures) -> Child:
    """Say so if what is varied makes no difference, as that is the answer."""
    if any(it.gap for it in figures.cells):
        return None
    idle = [it.field.label for it in figures.sweep.axes if len(it.values) > 1 and not moves(figures, it)]
    names = Text("” or “", "」や「").join(idle)
    words = Text(
        f"Changing “{names.en}” makes no difference over the values tried.",
        f"試した範囲では、「{names.ja}」を変えても違いは出ません。",
    )
    return bool(idle) and tag("p.rc-hint", frame.say(words))


def _wider(frame: Frame, figures: Figures, goal: Goal) -> Child:
    """Offer the rest of a number's range, if nothing that was tried reaches the goal."""
    axis, kind = figures.along, figures.along.field.kind
    if any(map(goal.is_met, figures.cells)) or not isinstance(kind, Between):
        return None
    whole = range(kind.low, kind.high + 1)
    if len(whole) * len(figures.grid[0]) > MOST_POINTS or set(whole) <= set(axis.values):
        return None
    low, high = number(kind.low), number(kind.high)
    return frame.button("widen", Text(f"Try all from {low} to {high}", f"{low}〜{high}をすべて試す"), axis.name)


def _chips(frame: Frame, panel: WhatIf, sweep: Sweep | None) -> Html:
    """Offer each input, and each setting that the rule has been seen to read."""
    varied = [it.name for it in panel.varied]
    read = (panel.sample().read if varied else set()) | (sweep.read if sweep else set())
    settings = [it for it in panel.axes.values() if it.setting in read or (it.setting and it.name in varied)]
    settings = [it for it in settings if can_vary(it, panel.axes)]
    room = _MOST_IN_VIEW + (len(panel.inputs) == _MOST_IN_VIEW + 1)
    front, rest = panel.inputs[:room], panel.inputs[room:]

    def chips(axes: Iterable[Axis]) -> Html:
        buttons = (
            frame.button("toggle", it.field.label, it.name, aria_pressed=spell(it.name in varied)) for it in axes
        )
        return tag("div.rc-options", buttons)

    title = Text("More inputs", "ほかの入力") if rest else Text()
    if settings:
        title = title + Text(" and house rules", "とハウスルール") if rest else Text("House rules", "ハウスルール")
    count = sum(it.name in varied for it in (*rest, *settings))
    summary = tag("summary", count > 0 and tag("b.rw-count", count), frame.say(title))
    return tag(
        "fieldset.rc-field.rw-vary",
        tag("legend.rc-label", frame.say("Vary one, or two", "変えてみる値（2つまで）")),
        chips(front),
        bool(rest or settings) and tag("details.rc-fold", summary, chips([*rest, *settings])),
    )


def _labelled(frame: Frame, control: str, label: Text, *children: Child) -> Html:
    name = tag("label.rc-label", frame.say(label), for_=f"{frame.id}-{control}")
    return tag(
        "div.rc-field" + (".rw-figure" if control == "figure" else ".rc-half"),
        name,
        children,
        id=f"{frame.id}-{control}-field",
    )


def _box(frame: Frame, control: str, text: str, **more: str | None) -> Html:
    name = CONTROL + control
    return tag("input", type="text", name=name, id=f"{frame.id}-{control}", value=text, spellcheck="false", **more)


def _menu(frame: Frame, control: str, options: Iterable[tuple[str, Text]], chosen: str, **more: str) -> Html:
    items = (tag("option", frame.say(label), value=key, selected=key == chosen) for key, label in options)
    return tag("select", items, name=CONTROL + control, id=f"{frame.id}-{control}", **more)


def _values(frame: Frame, panel: WhatIf, axis: Axis) -> Html:
    """The usual values are a placeholder, so that typing others needs no deleting."""
    control, used = f"values:{axis.name}", panel.values_text(axis)
    try:
        axis.over(used)
        invalid = None
    except InputError:
        invalid = "true"
    shown = frame.say(used, re.sub(r" by (\d+)", r" \1刻み", used.replace("..", "〜")))
    box = _box(frame, control, panel.memory.typed.get(axis.name, ""), placeholder=shown, aria_invalid=invalid)
    label = axis.field.label
    return _labelled(frame, control, Text(f"Try {label.en}", f"{label.ja}：試す値"), box)


def _figure(frame: Frame, panel: WhatIf) -> Child:
    options = [(key, it.event) for key, it in panel.measures.items()]
    menu = _menu(frame, "figure", options, str(panel.measure))
    return len(options) > 1 and _labelled(frame, "figure", Text("Chart", "グラフにする値"), menu)


def _goal(frame: Frame, panel: WhatIf, *, is_bad: bool) -> Html:
    memory, is_chance = panel.memory, panel.memory.scale == "chance"
    label = Text("Goal, in %", "目指す確率（%）") if is_chance else Text("Goal", "目指す値")
    if kind := panel.goal_options:
        options = [("", Text("—")), *((spell(key), it) for key, it in kind.options.items())]
        return _labelled(frame, "goal", label, _menu(frame, "goal", options, memory.goal))
    test = _menu(frame, "test", _TESTS.items(), memory.test, aria_label=frame.say("Kind of goal", "目標の条件"))
    box = _box(
        frame, "goal", memory.goal, inputmode="decimal" if is_chance else None, aria_invalid="true" if is_bad else None
    )
    return _labelled(frame, "goal", label, tag("span.rw-goal-box", (box, test) if frame.lang == "ja" else (test, box)))
