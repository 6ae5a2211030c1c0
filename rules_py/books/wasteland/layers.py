"""レギュレーション: the layers of rules that a table switches on or off. The base layer is always on."""

from typing import Annotated

from rules_py.core import HIDDEN, Flag, Switch, Text

__all__ = ["ADD_ON_1", "SURVIVAL"]

AddOn1 = Annotated[bool, Text("Add-on 1", "追加1")]
Survival = Annotated[bool, Text("Survival", "サバイバル")]
# The party's rules follow the page's switches without each repeating them.
TableAddOn1 = Annotated[AddOn1, HIDDEN]
TableSurvival = Annotated[Survival, HIDDEN]

ADD_ON_1 = Switch(
    "unique_action",
    Annotated[AddOn1, Flag(Text("Add-on 1 on", "追加1あり"), Text("Add-on 1 off", "追加1なし"))],
    default=False,
)
SURVIVAL = Switch(
    "survival",
    Annotated[Survival, Flag(Text("Survival on", "サバイバルあり"), Text("Survival off", "サバイバルなし"))],
    default=True,
)
