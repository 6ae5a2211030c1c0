"""Shipped as the browser's `sitecustomize`, so that it speeds up Pyodide's own imports as well as ours."""

import gc
import marshal
import sys
from types import CodeType
from zipimport import ZipImportError, zipimporter

_PYC_HEADER = 16
_OURS = ("/lib/stdlib.zip", "/lib/rules.zip", "/lib/books/")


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


if __name__ == "sitecustomize":
    sys.path_hooks.insert(0, BytecodeImporter)
    sys.path_importer_cache.clear()
    # Starting makes almost no garbage. `wake` turns collection on again.
    gc.disable()
