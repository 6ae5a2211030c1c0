"""The first of our Python to run in the worker: it makes the pruned standard library behave as a whole one."""

import gc
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from importlib.machinery import ModuleSpec
from types import ModuleType
from zipimport import zipimporter

LEFT_OUT = "left-out.txt"


class RestOfStdlib:
    """Finds a module that the build could not foresee, such as a codec, by downloading the full library once."""

    def __init__(self, pruned: str, download: Callable[[], str]) -> None:
        self.pruned = pruned
        self.download = download

    @cached_property
    def left_out(self) -> set[str]:
        return set(zipimporter(self.pruned).get_data(LEFT_OUT).decode().split())

    @cached_property
    def archive(self) -> str:
        return self.download()

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self.left_out:
            return None
        return zipimporter("/".join([self.archive, *name.split(".")[:-1]])).find_spec(name)


def boot(books: str, pruned: str, download: Callable[[], str]) -> Callable[[str], str]:
    """Start on a JSON list of books and return the function that answers requests.

    `pruned` is the path of the pruned library; `download` fetches the full one and returns its path.
    """
    sys.meta_path.append(RestOfStdlib(pruned, download))
    from rules_py.site.worker.entry import handle, start

    start(books)
    # What exists now lasts as long as the worker, so no collection need pause a keystroke to look at it.
    gc.freeze()
    gc.enable()
    return handle
