"""What the worker starts from: Pyodide, a pruned standard library, the engine and each book, all precompiled."""

import io
import json
import sys
import tempfile
import zipfile
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial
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

    # Not named for its content: app/kit/notebook.js gives this address to notebooks, which outlive a build.
    write_wheel(out.parent, needs.files | examples_files(books), version="0")

    def write(kind: str, content: bytes, suffix: str = "bin") -> str:
        name = f"{kind}-{digest(content)}.{suffix}"
        (out / name).write_bytes(content)
        return name

    sandbox = find_needs(SANDBOX, APP)
    extra = {name: sandbox.files[name] for name in sandbox.files.keys() - needs.files.keys()} | examples_files(books)
    # Nearly all of this is done by other programs or by liblzma, so threads can share it.
    with ThreadPoolExecutor() as threads:
        trimmed = threads.submit(write_pyodide, out)
        stdlibs = threads.map(partial(_pruned_stdlib, pyodide), (needs.stdlib, needs.stdlib | sandbox.stdlib))
        compiled = _compiled(needs.files | extra)
        archives = {
            package: {"book": book_of(package), "file": write(kind, _code(kind, files, compiled))}
            for kind, packages in (("book", books), ("feature", FETCHED_LATER))
            for package in packages
            if (files := needs.take(package))
        }
        rules, lock = write("rules", _code("rules", needs.files, compiled)), {"info": info, "packages": {}}
        parts, (stdlib, lab_stdlib) = trimmed.result(), stdlibs
    lab = {
        "pyodide": parts,
        "stdlib": write("lab-stdlib", lab_stdlib),
        "archives": [
            rules,
            *(it["file"] for it in archives.values()),
            write("lab-python", _code("sandbox", extra, compiled)),
        ],
        "sources": {it.id: write("lab-source", compact(definitions(it)).encode(), "json") for it in map(Book, books)},
        "books": books,
        "lock": lock,
    }
    return {
        "lab": lab,
        "pyodide": parts,
        "stdlib": write("stdlib", stdlib),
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

    def prune() -> bytes:
        loader = (pyodide / "pyodide.mjs").as_uri()
        used = set(run("start Pyodide", program("node"), PROBE, loader, STARTUP, request).split())
        kept = {name: source for name, source in sources.items() if modules[name] in used}
        # Docstrings only add to the download. Only Pyodide's own modules read theirs.
        own = {name: source for name, source in kept.items() if name.startswith(("pyodide/", "_pyodide/"))}
        rest = {name: kept[name] for name in kept.keys() - own} | {"sitecustomize.py": STARTUP.read_bytes()}
        files = _compile(own) | _compile(rest, docstrings=False)
        files[LEFT_OUT] = "\n".join(sorted(modules[name] for name in sources.keys() - kept)).encode()
        return packed(_zip(files))

    return _once(
        "stdlib", b"".join([bytes(pyodide), request.encode(), PROBE.read_bytes(), STARTUP.read_bytes()]), prune
    )


def _compiled(files: dict[str, bytes]) -> dict[str, bytes]:
    # An author's code may count on its docstrings and assertions. Ours does not, and seldom needs compiling again.
    ours = {name: source for name, source in files.items() if _is_ours(name)}
    theirs = {name: files[name] for name in files.keys() - ours}
    return _unzip(_once("ours", _zip(ours), lambda: _zip(_compile(ours, docstrings=False)))) | _unzip(
        _once("theirs", _zip(theirs), lambda: _zip(_compile(theirs)))
    )


def _is_ours(name: str) -> bool:
    return name.startswith("rules_py/")


def _code(kind: str, names: Collection[str], compiled: dict[str, bytes]) -> bytes:
    """An archive of some of the compiled files, by their sources' names.

    The zip is uncompressed, which Python imports from fastest. It is packed whole.
    """
    archive = _zip({it: compiled[it] for it in (name + "c" * name.endswith(".py") for name in names)})
    return _once(kind, archive, lambda: packed(archive) if all(map(_is_ours, names)) else packed(archive, _QUICK))


def _once(kind: str, key: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` returns, made only once for each `key`."""

    def fill(folder: Path) -> None:
        (folder / kind).write_bytes(make())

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
