"""Guided creation: the steps, the one on screen, and a pinned foot with what is left and the way on."""

from rules_py.app.create.creation import DRAFT, NAME, Creation, Reached
from rules_py.app.kit.drafts import is_left_blank
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.kit.html.controls import Controls
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.values import answer, remainder, width
from rules_py.app.kit.html.working import choice_line, dice_errors, dice_tray, warnings_html, working_html
from rules_py.app.play.html.panel import OPTIONS
from rules_py.core import COMMA, InputError, Link, Text
from rules_py.core.play import Choice, Roll

_MOST_TITLED = 3
_NAME = Text("Name", "名前")
_LONGEST_FOLD_TITLE = 44
_KEPT = Text(
    "What you enter is kept as you go, and you can come back to any step.",
    "入力した内容はそのつど残ります。どのステップにも、あとから戻れます。",
)
_OUTDATED = Text(
    "An earlier step has changed, so the dice that were rolled here no longer count. Roll afresh, or remove what you "
    "no longer want.",
    "前のステップが変わったため、ここで振った出目は無効になりました。もう一度振るか、不要な行を削除してください。",
)
_STANDS = Text("These dice stand.", "この出目で確定です。")


def creation_body(frame: Frame, creation: Creation) -> Html:
    """Make all that a reply to the guide replaces."""
    at = creation.at
    step = creation.steps.get(at)
    inside = _stage(frame, creation, step, step.form) if step and step.form else _name(frame, creation)
    return tag(
        "div.rc-body",
        _steps(frame, creation),
        tag("form.rc-stage", inside, id=f"{frame.id}-{at}-step", data_move=at, autocomplete="off", novalidate=True),
        tag("div.rc-actions", _discarding(frame, creation)),
        _foot(frame, creation, step),
    )


def _steps(frame: Frame, creation: Creation) -> Html:
    titles = {NAME: _NAME} | {key: it.stage.title for key, it in creation.steps.items()}
    unfinished, ids = creation.unfinished, creation.ids
    done = ids[: ids.index(unfinished)] if unfinished else ids
    buttons = (
        tag(
            "button",
            tag("b", place),
            " ",
            tag("span", frame.say(title)),
            type="button",
            data_action="step",
            data_argument=key,
            data_done=key in done,
            aria_current="step" if key == creation.at else None,
            aria_label=f"{place} {frame.say(title)}",
        )
        for place, (key, title) in enumerate(titles.items(), 1)
    )
    return tag(
        "nav.rc-stages" + ".rc-many" * (len(titles) > _MOST_TITLED), buttons, aria_label=frame.say("Steps", "ステップ")
    )


def _name(frame: Frame, creation: Creation) -> Html:
    field = creation.store.tracker.state.fields["name"]._replace(label=_NAME, hint=None)
    error = creation.name_error if creation.memory.pressed or creation.draft.name.strip() else None
    controls = Controls(frame, [InputError("name", error)] if error else [])
    return join(controls.group([field], {"name": creation.draft.name}), tag("p.rc-hint", frame.say(_KEPT)))


def _stage(frame: Frame, creation: Creation, step: Reached, form: Form) -> Html:
    stage, outcome, rule = step.stage, step.outcome, form.rule
    typed = creation.draft.typed.get(stage.id, {}) | creation.store.switches()
    # An empty box is no mistake until the reader tries to go on.
    errors = [
        it
        for it in outcome.errors
        if creation.memory.pressed or (it.name in typed and not is_left_blank(form.drafts, it))
    ]
    folded = frame.say(COMMA.join(rule.inputs[name].label for name in stage.fold))
    controls = Controls(frame, errors, step.state, None if width(folded) <= _LONGEST_FOLD_TITLE else OPTIONS)
    asked = [it for name, it in rule.inputs.items() if name not in step.taken]
    fields = controls.group(asked, form.drafts, stage.fold, usual=step.usual)
    see = bool(stage.see) and frame.words(Link("Read the rule", "ルールを読む", to=stage.see))
    values = outcome.values is not None and answer(frame, rule.values, outcome.values, step.state, without=stage.left)
    spare = stage.id in creation.draft.spare and not step.outdated
    outdated = step.outdated and outcome.awaited and frame.alert(_OUTDATED)
    return join(
        tag("div.rc-head", tag("span.rc-title", frame.say(stage.title)), tag("span.rc-way", see)),
        tag("p.rc-about", frame.say(stage.about() if callable(stage.about) else stage.about) if stage.about else None),
        tag("div.rc-inputs", fields),
        tag("div.rc-problems", controls.unplaced_errors(), outdated),
        tag("div.rc-actions", bool(outcome.asked) and _dice(frame, outcome, spare=spare, once=stage.once)),
        tag("div.rc-thrown", dice_tray(frame, outcome.rolls, form.tape), dice_errors(frame, outcome.rolls, form.tape)),
        tag("ol.rc-working", (choice_line(frame, rule, it) for it in outcome.asked if isinstance(it, Choice))),
        tag("div.rc-answer", values, aria_live="polite"),
        tag("div", warnings_html(frame, outcome.working)),
        tag("div", bool(outcome.working) and _working(frame, outcome)),
    )


def _working(frame: Frame, outcome: Outcome) -> Html:
    summary = tag("summary", frame.say("Working", "計算の過程"))
    return tag(
        "details.rc-fold", summary, working_html(frame, outcome.working[:-1] if outcome.awaited else outcome.working)
    )


def _dice(frame: Frame, outcome: Outcome, *, spare: bool, once: bool) -> Html:
    if once and not outcome.awaited:
        return tag("small.rc-hint", frame.say(_STANDS))
    cards = any(roll.deck for roll in outcome.rolls)
    if isinstance(outcome.awaited, Roll | Choice):
        roll = Text("Draw", "引く") if cards else Text("Roll", "振る")
    elif outcome.again:
        roll = outcome.again
    else:
        roll = Text("Draw all again", "すべて引き直す") if cards else Text("Roll all again", "すべて振り直す")
    own = Text("Use my cards", "手元のカードで") if cards else Text("Use my dice", "出目を入力")
    look = "main" if outcome.awaited else ""
    return join(
        frame.button("roll", roll, look=look, disabled=isinstance(outcome.awaited, Choice), data_changes=True),
        not once and frame.button("clear", own),
        spare
        and not once
        and frame.button("restore", Text("Bring the last ones back", "前の結果に戻す"), look="quiet"),
    )


def _discarding(frame: Frame, creation: Creation) -> Child:
    if not creation.memory.discarding:
        return bool(DRAFT.text(creation.draft)) and frame.button(
            "discard", Text("Start over", "最初から"), look="quiet"
        )
    return join(
        tag("span", frame.say("Throw this draft away?", "入力した内容をすべて消しますか？")),
        frame.button("discard", Text("Throw it away", "消す"), "sure", data_changes=True),
        frame.button("keep", Text("Keep it", "やめる")),
    )


def _foot(frame: Frame, creation: Creation, step: Reached | None) -> Html:
    ids = creation.ids
    place = ids.index(creation.at)
    back = place > 0 and frame.button("step", Text("Back", "戻る"), ids[place - 1])
    onward = join(
        frame.button("step", Text("Next", "次へ"), key, look="main", data_go=True) for key in ids[place + 1 :][:1]
    )
    lacks = step.lacks if step and creation.memory.pressed else None
    return tag(
        "div.rc-onward",
        tag("div.rc-problems", frame.alert(creation.problem or lacks)),
        tag("div.rc-left", _left(frame, creation, step) if step else None, aria_live="polite"),
        tag("div.rc-ways", back, onward or _endings(frame, creation)),
    )


def _left(frame: Frame, creation: Creation, step: Reached) -> Html:
    """Show what is left to spend. While an input is half typed, the last figures stay, faded."""
    values, fields = step.outcome.values, step.stage.rule.values
    return join(
        remainder(frame, fields[name], values, step.state, creation.memory.left.get(name, Text("—")))
        for name in step.stage.left
    )


def _endings(frame: Frame, creation: Creation) -> Html:
    chosen, noun = creation.store.chosen(), creation.store.tracker.noun
    if not (chosen and creation.guide.joins):
        return frame.button("finish", Text("Save and play", "保存してプレイ"), look="main", data_changes=True)
    joining = Text(f"Join {chosen.name.en}", f"「{chosen.name.ja}」に加える")
    return join(
        frame.button("finish", Text(f"New {noun.en.lower()}", f"新しい{noun.ja}"), data_changes=True),
        frame.button("finish", joining, chosen.id, look="main", data_changes=True),
    )
