"""A book whose one rule misbehaves on request."""

import os
from typing import Annotated, NamedTuple

from rules_py.core import Between, Table, Text, rule


class Doubled(NamedTuple):
    twice: Annotated[int, Text("Twice")]


@rule("Doubling")
def double(t: Table, *, n: Annotated[int, Text("N"), Between(0, 99)]) -> Doubled:
    while n == 91:
        pass
    if n == 92:
        os.abort()
    if n == 93:
        from statistics import median

        return Doubled(median([1, 7, 9]))
    if n == 94:
        return Doubled(len("正気度".encode("shift_jis")))
    if n == 95:
        import ctypes

        # The build trims this name away.
        ctypes.pythonapi.PyNumber_Multiply.restype = ctypes.py_object
        return Doubled(ctypes.pythonapi.PyNumber_Multiply(ctypes.py_object(n), ctypes.py_object(3)))
    return Doubled(2 * n)
