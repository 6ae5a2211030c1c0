"""レギュレーション: the layers of rules that a table switches on or off. The base layer is always on."""

from typing import Annotated

from rules_py.core import Flag, Switch, Text

__all__ = ["ADD_ON_1", "SURVIVAL"]

AddOn1 = Annotated[
    bool, Text("Add-on 1", "追加1"), Flag(Text("Add-on 1 on", "追加1あり"), Text("Add-on 1 off", "追加1なし"))
]
Survival = Annotated[
    bool,
    Text("Survival", "サバイバル"),
    Flag(Text("Survival on", "サバイバルあり"), Text("Survival off", "サバイバルなし")),
]

ADD_ON_1 = Switch("unique_action", AddOn1, default=False)
SURVIVAL = Switch("survival", Survival, default=True)
