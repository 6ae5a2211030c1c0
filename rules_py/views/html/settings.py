"""A table's settings: the control that changes one, and words for how they differ from the book's."""

from typing import Any

from rules_py.core.errors import InputError
from rules_py.core.settings import Setting
from rules_py.views.html.controls import Controls
from rules_py.views.html.markup import Frame, Html, tag


def setting_control(frame: Frame, setting: Setting[Any], draft: str, error: InputError | None = None) -> Html:
    """Draw one setting's labelled control, which sends `edit`, `up` and `down` under the setting's name."""
    controls = Controls(frame, [error] if error else [])
    return tag("div.rc-setting", controls.group([setting.field], {setting.name: draft}), data_setting=setting.name)
