"""Pyodide as a site has it: trimmed and packed, with what makes it stock again for code that needs all of it."""

import json
import lzma
import shutil
from pathlib import Path
from typing import Any

from rules_py.site.build.cache import cached, digest, run
from rules_py.site.build.npm import ASSETS, node_modules, program

TRIM = ASSETS / "trim.js"


def packed(content: bytes, level: int = lzma.PRESET_DEFAULT) -> bytes:
    """As xz, which is a quarter smaller than any host's gzip. The worker unpacks it."""
    # The browser sets aside a dictionary of this size, and its decoder knows only this check.
    size = min(max(len(content), 1 << 12), 1 << 22)
    filters = [{"id": lzma.FILTER_LZMA2, "preset": level, "dict_size": size, "pb": 0}]
    return lzma.compress(content, check=lzma.CHECK_CRC32, filters=filters)


def write_pyodide(out: Path) -> dict[str, Any]:
    """Write a folder into `out`, under a name that follows its content, and say where each of its files is."""
    packages = node_modules()

    def fill(folder: Path) -> None:
        files = folder / "files"
        files.mkdir()
        (folder / "exports.json").write_text(run("trim Pyodide", program("node"), TRIM, packages, files))
        for file in (files / "pyodide.wasm", files / "stock-exports"):
            file.with_name(f"{file.name}.bin").write_bytes(packed(file.read_bytes()))
            file.unlink()
        shutil.copyfile(packages / "pyodide/pyodide.asm.js", files / "stock-pyodide.asm.js")
        shutil.copyfile(packages / "pyodide/python_stdlib.zip", files / "python_stdlib.zip")

    made = cached(f"pyodide-{digest(bytes(packages), TRIM.read_bytes(), Path(__file__).read_bytes())}", fill)
    files = {file.name: file.read_bytes() for file in sorted((made / "files").iterdir())}
    name = f"pyodide-{digest(*files.values())}"
    (out / name).mkdir(parents=True)
    for file, content in files.items():
        (out / name / file).write_bytes(content)
    return {
        "glue": f"{name}/pyodide.asm.js",
        "wasm": f"{name}/pyodide.wasm.bin",
        "wasmBytes": len(files["pyodide.wasm.bin"]),
        "exportsAt": json.loads((made / "exports.json").read_bytes()),
        "stockGlue": f"{name}/stock-pyodide.asm.js",
        "stockExports": f"{name}/stock-exports.bin",
        "fullStdlib": f"{name}/python_stdlib.zip",
    }
