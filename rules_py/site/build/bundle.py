"""What the worker starts from: Pyodide, a pruned standard library, the engine and each book, all precompiled."""

import io
import json
import lzma
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from rules_py.app.runtime.boot import LEFT_OUT
from rules_py.core.fields import book_of
from rules_py.core.library import Book
from rules_py.core.saves import compact
from rules_py.site.build.cache import cached, digest, run
from rules_py.site.build.definitions import definitions
from rules_py.site.build.errors import BuildError
from rules_py.site.build.imports import Needs, examples_files, find_needs
from rules_py.site.build.npm import APP, ASSETS, node_modules, program
from rules_py.site.build.pyodide import packed, write_pyodide
from rules_py.site.build.wheel import write_wheel

FETCHED_LATER = [
    "rules_py.core.sweep",
    "rules_py.plain",
    *(f"rules_py.app.{it}" for it in ("create", "lab", "learn", "play", "search", "what_if")),
]
"""The features that a rules page does not wait for."""
SANDBOX = ["rules_py.app.lab.sandbox", "rules_py.views", "rules_py.dice"]
"""What a reader's cells have besides all that a page has."""
_QUICK = 1
"""The compression of what is packed again at each of an author's edits: a seventh larger, in a quarter of the time."""
PROBE = ASSETS / "probe.js"
STARTUP = APP / "runtime/startup.py"


def write_runtime(out: Path, books: list[str], needs: Needs) -> dict[str, object]:
    """Write the runtime into `out`, under names that follow its content, and describe it for worker.js.

    Beside `out` goes a wheel of the same books, for Jupyter.
    """
    pyodide = node_modules() / "pyodide"
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    # Bytecode from another minor version compiles without complaint and then fails on import.
    if info["python"].split(".")[:2] != [str(part) for part in sys.version_info[:2]]:
        raise BuildError(f"this Pyodide runs Python {info['python']}: build with the same minor version")

    parts = write_pyodide(out)

    # Not named for its content: app/kit/notebook.js gives this address to notebooks, which outlive a build.
    write_wheel(out.parent, needs.files | examples_files(books), version="0")

    def write(kind: str, content: bytes, suffix: str = "bin") -> str:
        name = f"{kind}-{digest(content)}.{suffix}"
        (out / name).write_bytes(content)
        return name

    sandbox = find_needs(SANDBOX, APP)
    extra = {name: sandbox.files[name] for name in sandbox.files.keys() - needs.files.keys()}
    archives = {
        package: {"book": book_of(package), "file": write(kind, _compiled(kind, files))}
        for kind, packages in (("book", books), ("feature", FETCHED_LATER))
        for package in packages
        if (files := needs.take(package))
    }
    rules, lock = write("rules", _compiled("rules", needs.files)), {"info": info, "packages": {}}
    lab = {
        "pyodide": parts,
        # Its worker unpacks the archives.
        "stdlib": write(
            "lab-stdlib", _pruned_stdlib(pyodide, needs.stdlib | sandbox.stdlib | {"zipfile", "encodings.cp437"})
        ),
        "archives": [
            rules,
            *(it["file"] for it in archives.values()),
            write("lab-python", _compiled("sandbox", extra | examples_files(books))),
        ],
        "sources": {it.id: write("lab-source", compact(definitions(it)).encode(), "json") for it in map(Book, books)},
        "books": books,
        "lock": lock,
    }
    return {
        "lab": lab,
        "pyodide": parts,
        "stdlib": write("stdlib", _pruned_stdlib(pyodide, needs.stdlib)),
        "rules": rules,
        "books": books,
        "archives": archives,
        "lock": lock,
    }


def _pruned_stdlib(pyodide: Path, wanted: set[str]) -> bytes:
    """The modules that real Pyodide has loaded once it has started and imported `wanted`."""
    sources = {n: c for n, c in _unzip((pyodide / "python_stdlib.zip").read_bytes()).items() if n.endswith(".py")}
    modules = {name: name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in sources}
    request = json.dumps(sorted(wanted.intersection(modules.values())))

    def prune() -> dict[str, bytes]:
        loader = (pyodide / "pyodide.mjs").as_uri()
        used = set(run("start Pyodide", program("node"), PROBE, loader, STARTUP, request).split())
        kept = {name: source for name, source in sources.items() if modules[name] in used}
        # Docstrings only add to the download. Only Pyodide's own modules read theirs.
        own = {name: source for name, source in kept.items() if name.startswith(("pyodide/", "_pyodide/"))}
        files = _compile(own) | _compile({name: kept[name] for name in kept.keys() - own}, docstrings=False)
        files |= _compile({"sitecustomize.py": STARTUP.read_bytes()}, docstrings=False)
        files[LEFT_OUT] = "\n".join(sorted(modules[name] for name in sources.keys() - kept)).encode()
        return files

    return _archive(
        "stdlib", b"".join([bytes(pyodide), request.encode(), PROBE.read_bytes(), STARTUP.read_bytes()]), prune
    )


def _compiled(kind: str, files: dict[str, bytes]) -> bytes:
    # An author's code may count on its docstrings and assertions. Ours does not, and seldom needs compiling again.
    ours = {name: source for name, source in files.items() if name.startswith("rules_py/")}
    theirs = {name: files[name] for name in files.keys() - ours}
    archive = _archive(kind, _zip(ours), lambda: _compile(ours, docstrings=False))
    if not theirs:
        return archive
    return _archive(kind, _zip(files), lambda: _unzip(lzma.decompress(archive)) | _compile(theirs), _QUICK)


def _archive(kind: str, key: bytes, make: Callable[[], dict[str, bytes]], level: int = lzma.PRESET_DEFAULT) -> bytes:
    """What `make` returns, packed, and made only once for each `key`.

    The zip is uncompressed, which Python imports from fastest. It is packed whole.
    """

    def fill(folder: Path) -> None:
        (folder / kind).write_bytes(packed(_zip(make()), level))

    return (cached(f"{kind}-{digest(key, Path(__file__).read_bytes())}", fill) / kind).read_bytes()


def _compile(files: dict[str, bytes], *, docstrings: bool = True) -> dict[str, bytes]:
    """Replace each .py with its .pyc, the same bytes for the same source."""
    if not any(name.endswith(".py") for name in files):
        return files
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch, "python.zip")
        archive.write_bytes(_zip(files))
        # Without column positions, which only underline a traceback, bytecode is much smaller.
        python = (sys.executable, "-X", "no_debug_ranges", *(() if docstrings else ("-OO",)))
        command = (*python, "-m", "pyodide_cli", "py-compile", archive)
        run("compile the browser's Python", *command, cwd=archive.parent, SOURCE_DATE_EPOCH="0", PYTHONHASHSEED="0")
        return _unzip(archive.read_bytes())


def _zip(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def _unzip(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
