"""The first of our Python to run in the worker: it finds the modules that come later, and readies a snapshot."""

import gc
import json
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib.machinery import ModuleSpec, PathFinder
from random import Random
from types import ModuleType
from zipimport import zipimporter

from rules_py.app.runtime import entry

LEFT_OUT = "left-out.txt"

_generators: list[Random] = []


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


class NotFetched(Exception):
    """A package is needed whose archive the worker has yet to download."""


class Archives:
    """Finds each book, and each feature that a rules page can do without, in an archive of its own."""

    def __init__(self, archives: Mapping[str, str]) -> None:
        self.archives = archives

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self.archives:
            return None
        if not os.path.exists(self.archives[name]):  # noqa: PTH110
            raise NotFetched(name)
        return PathFinder.find_spec(name, ["/".join([self.archives[name], *name.split(".")[:-1]])])


def boot(books: str, archives: str) -> None:
    """Import the engine. `books` is a JSON list of modules, and `archives` has the path of each that is kept apart."""
    sys.meta_path.append(Archives(json.loads(archives)))
    entry.start(books)


def prepare_snapshot() -> None:
    """Do now what a visit would otherwise wait for, and note every generator whose state the snapshot will hold."""
    entry.warm()
    gc.collect()
    _generators.extend(it for it in gc.get_objects() if isinstance(it, Random))
    gc.freeze()


def wake(pruned: str, download: Callable[[], str]) -> Callable[[str], str]:
    """Return the function that answers requests, after `boot` or in a restored snapshot.

    `pruned` is the path of the pruned library; `download` fetches the full one and returns its path.
    """
    sys.meta_path.append(RestOfStdlib(pruned, download))
    # Otherwise every visit would roll the same dice.
    for generator in _generators:
        generator.seed()
    # What exists now lasts as long as the worker, so no collection need pause a keystroke to look at it.
    gc.freeze()
    gc.enable()
    return _handle


def _handle(request: str) -> str:
    """Return the reply, or the name of a package that the worker must fetch before it asks again."""
    try:
        return entry.handle(request)
    except NotFetched as error:
        return str(error)
