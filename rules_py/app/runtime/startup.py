"""Shipped as the browser's `sitecustomize`, so that it speeds up Pyodide's own imports as well as ours."""

import gc
import marshal
import sys
from types import CodeType, ModuleType
from zipimport import ZipImportError, zipimporter

_PYC_HEADER = 16
_OURS = ("/lib/stdlib.zip", "/lib/rules.zip", "/lib/books/")
_held: list[object] = []


class BytecodeImporter(zipimporter):
    """Imports from the build's own archives. `zipimporter` loads each module twice, once just to learn its name."""

    def __init__(self, path: str) -> None:
        if not path.startswith(_OURS):
            raise ZipImportError(path)
        super().__init__(path)

    def get_filename(self, fullname: str) -> str:
        ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
        return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self.get_data(self.get_filename(fullname))[_PYC_HEADER:])
        return code


def _stand_in(name: str, **contents: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(contents)


def _hold_what_a_snapshot_expects() -> None:
    """Pyodide takes a snapshot only of a Python that holds the JavaScript objects that the real modules import."""
    for module, name in (("pyodide_js._api", "scheduleCallback"), ("pyodide_js", "loadedPackages")):
        _held.append(getattr(__import__(module, fromlist=[name]), name))


def started() -> None:
    """Call once Pyodide has started and the rules' archive is in place."""
    # Should a book want the real ones.
    del sys.modules["asyncio"], sys.modules["importlib.resources"]
    # Python has noted that there was no such archive.
    sys.path_importer_cache.clear()


if __name__ == "sitecustomize":
    sys.path_hooks.insert(0, BytecodeImporter)
    sys.path_importer_cache.clear()
    # Nothing here awaits or installs a package. These and their imports are half of Pyodide's own.
    _stand_in("asyncio")
    _stand_in("importlib.resources", abc=None)
    _stand_in("pyodide.webloop", _initialize_event_loop=_hold_what_a_snapshot_expects)
    _stand_in("pyodide._package_loader", SITE_PACKAGES=object(), DSO_DIR=object(), init_loaded_packages=lambda: None)
    # Starting makes almost no garbage. `wake` turns collection on again.
    gc.disable()
