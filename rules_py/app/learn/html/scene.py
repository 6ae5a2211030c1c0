"""A scene: the story's card set into the play screen, and the whole of it as text to be read."""

import re
from collections.abc import Sequence

from rules_py.app.house_rules.html.control import differs_html
from rules_py.app.kit.html.markup import Child, Frame, Html, join, live_element, tag
from rules_py.app.learn.scene import SceneController, SceneSession, filled
from rules_py.app.play.html.result_bar import result_bar_html
from rules_py.app.play.html.screen import dice_chooser, screen_parts, timed
from rules_py.app.storage.store import Store
from rules_py.core import Beat, Link, Scene, Text, Then, Way
from rules_py.core.library import Book

OURS = Text(
    "This scene is our own, and uses only the book's rules. Nothing in it touches your saves.",
    "このシーンは本サイト独自のもので、使うのは本のルールだけです。保存してあるデータには影響しません。",
)
RESTART = Text("Start again", "最初から")
_HINT = Text("Hint", "ヒント")
_ENDING = Text("Ending: ", "結末：")
_NO_WAY = Text(
    "After what has happened, none of these can be done. Undo a move, or start again.",
    "ここまでの成り行きでは、どれも選べません。操作を取り消すか、最初からやり直してください。",
)
_BELOW = Text(
    "Below the story is the real play screen. Its own buttons work here too.",
    "物語の下にあるのは本物のプレイ画面で、そちらのボタンも使えます。",
)
_FIGURE = re.compile(r"\{[^{}]+\}")


def scene_html(frame: Frame, book: Book) -> Html:
    """Make a book's scene as it begins, for the page's script to bring to life."""
    assert book.scene
    inner = frame._replace(id=f"{frame.id}-play")
    body = scene_body(inner, SceneController(Store(book, {}), frame.lang))
    return tag(
        "rule-scene",
        opening_html(frame, book.scene),
        live_element("rule-play.rc", inner, book.id, {}, body, data_scene=True, data_op="scene"),
        script_html(frame, book.scene),
        id=frame.id,
        data_search_exclude=True,
    )


def opening_html(frame: Frame, scene: Scene) -> Html:
    """Give the title and the goal, and say whose scene it is."""
    return tag(
        "div.rc-opening",
        tag("b.rc-title", frame.say(scene.title)),
        tag("p", frame.say(scene.goal)),
        tag("p.rc-hint", frame.say(OURS)),
    )


def scene_body(frame: Frame, controller: SceneController, differs: Text | None = None) -> Html:
    """Make all that a reply to the scene replaces. `differs` says where it does not follow the table's settings."""
    story = controller.story
    vitals, table = screen_parts(frame, story, tag("b.rc-saves", frame.say(story.subject.name)))
    restart = frame.button("restart", RESTART, look="quiet", data_changes=True, disabled=not story.trail)
    scrolled = tag("div.rc-scrolled", table, tabindex=0, role="group", aria_label=frame.say("Screen", "プレイ画面"))
    return tag(
        "div.rc-body",
        tag("form.rc-under", dice_chooser(frame, story, cards=story.scene.cards), restart, novalidate=True),
        tag("div.rc-framed", vitals, _card(frame, controller), scrolled, result_bar_html(timed(frame, story), story)),
        differs_html(frame, differs),
    )


def told_html(frame: Frame, story: SceneSession) -> Html:
    """Say what has just happened, and where the story now stands."""
    beat, moment = story.beat, story.moment
    return join(
        bool(moment.en) and tag("p.rc-happened", frame.say(moment.en, moment.ja)),
        tag("p", _title(frame, beat), " ", frame.say(filled(beat.text, story.known))),
    )


def hint_html(frame: Frame, story: SceneSession, more: Text | None = None) -> Child:
    """Fold a beat's hint away, with any `more`, and say so if no way leads on."""
    beat = story.beat
    return join(
        bool(beat.ways) and not any(map(story.is_open, beat.ways)) and frame.alert(_NO_WAY),
        beat.hint is not None
        and tag(
            "details.rc-fold",
            tag("summary", frame.say(_HINT)),
            tag("p", frame.say(filled(beat.hint, story.known))),
            more is not None and tag("p", frame.say(more)),
        ),
    )


def _title(frame: Frame, beat: Beat) -> Html:
    return tag("b.rc-beat", not beat.ways and frame.say(_ENDING), frame.words(beat.title))


def _card(frame: Frame, controller: SceneController) -> Html:
    story = controller.story
    beat = story.beat
    ways = (
        frame.button(
            "way",
            filled(way.label, story.known),
            f"{beat.id}:{place}",
            look="main",
            data_changes=True,
            disabled=story.is_held or not story.is_open(way),
        )
        for place, way in enumerate(beat.ways)
    )
    again = frame.button("restart", Text("Play again", "もう一度遊ぶ"), data_changes=True)
    hint = hint_html(frame, story, None if story.trail else _BELOW)
    card = tag(
        "div.rc-card-of-story",
        tag("div.rc-telling", told_html(frame, story), hint, tabindex=0),
        tag("div.rc-ways-on", ways if beat.ways else (_keeping(frame, controller), again)),
        # A new id for each moment, so that its text is read from the top with its hint folded.
        id=f"{frame.id}-moment-{len(story.trail)}-{beat.id}",
        data_beat=beat.id,
        data_ending=not beat.ways,
    )
    return tag("div.rc-story-so-far", card, aria_live="polite")


def _keeping(frame: Frame, controller: SceneController) -> Html:
    name = controller.story.subject.name
    if save := controller.kept:
        kept = Text(f"{save.name.en} is among your saves. ", f"「{save.name.ja}」を保存しました。")
        link = frame.words(Link("To the play screen", "プレイ画面へ", to="play/"))
        return tag("span", frame.say(kept), link, data_chooses=save.id)
    keep = Text(f"Keep {name.en}", f"「{name.ja}」を保存")
    as_begun = Text(", as at the start", "（開始時の状態で）") if controller.story.beat.afresh else ""
    return frame.button("keep", keep + as_begun, look="main", data_changes=True)


def script_html(frame: Frame, scene: Scene) -> Html:
    """Set every beat out as a gamebook does, for a game master and for a reader without scripts."""
    places = {beat.id: place for place, beat in enumerate(scene.beats, 1)}

    def words(text: Text | None) -> str:
        return _FIGURE.sub("…", frame.say(text)) + " " if text else ""

    def leads(choices: Sequence[Then]) -> Html:
        return tag("ul", (tag("li", words(it.says), f"→ {places[it.to]}") for it in choices))

    def way(it: Way) -> Html:
        return tag("li", tag("b", words(it.label)), leads(it.then))

    beats = (
        tag(
            "li",
            tag("p", _title(frame, beat), " ", words(beat.text)),
            beat.hint is not None and tag("p.rc-hint", frame.say(_HINT + Text(": ", "：")), words(beat.hint)),
            bool(beat.ways) and tag("ul", map(way, beat.ways)),
        )
        for beat in scene.beats
    )
    summary = frame.say("Read the whole scene, endings and all", "シーン全体を読む（結末を含みます）")
    anywhere = bool(scene.unless) and join(tag("p", frame.say("At any point:", "どの場面でも：")), leads(scene.unless))
    return tag("details.rc-script", tag("summary", summary), tag("ol", beats), anywhere)
