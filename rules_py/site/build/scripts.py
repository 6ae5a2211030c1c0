"""The site's stylesheet, script and workers, bundled by esbuild under names that follow their content."""

import json
import os
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

from rules_py import app
from rules_py.app.storage.items import for_scripts
from rules_py.site.build.cache import cached, digest, run
from rules_py.site.build.errors import BuildError
from rules_py.site.build.npm import APP, ASSETS, node_modules, program

# Pyodide's loader imports these only when it runs in Node.
NODE_ONLY = ("--external:node:*", "--external:ws")
# The first of each with both `light-dark()` and popovers, which the theme needs and which cannot be lowered.
# esbuild leaves the `text-decoration` shorthand as it is, so write the longhands.
BROWSERS = "safari17.5,ios17.5,chrome123,firefox125"


def write_scripts(out: Path, runtime: dict[str, object]) -> tuple[str, str]:
    """Write the scripts into `out`, beside the runtime, and return the names of the script and Python's worker."""
    write = partial(_write, out)
    style = _bundle("what-if.css", APP / "what_if/panel.css").read_text("utf-8")
    lab = _write_lab(write, runtime.pop("lab"), style)
    worker = write(_bundle("worker.js", APP / "runtime/worker/worker.js", "--format=esm", *NODE_ONLY, RUNTIME=runtime))
    later = {
        "WORKER": worker,
        "SEARCH_WORKER": write(_bundle("search.js", APP / "search/index/worker.js")),
        "WHAT_IF": write(_bundle("what-if.js", APP / "what_if/panel.js", "--format=esm", WHAT_IF_STYLE=style)),
    }
    main = _bundle("rulebook.js", ASSETS / "main.js", "--format=iife", ITEMS=stored_items(), LAB_SCRIPT=lab, **later)
    return write(main), worker


def write_style(out: Path) -> str:
    """Write the stylesheet into `out`, and return its name."""
    return _write(out, _bundle("rulebook.css", ASSETS / "main.css", "--loader:.svg=dataurl"))


def _write(out: Path, bundle: Path) -> str:
    content = bundle.read_bytes()
    name = f"{bundle.stem}-{digest(content)}{bundle.suffix}"
    out.mkdir(parents=True, exist_ok=True)
    (out / name).write_bytes(content)
    return name


def _write_lab(write: Callable[[Path], str], python: Any, what_if_style: str) -> str:
    """Write the lab's script and those of its sandbox, and return the name of the first."""
    lab = APP / "lab"
    # A frame's script stands within the frame, and has no address from which to find the site or its worker.
    nowhere = {"document.currentScript.src": "https://sandbox.invalid/", "WORKER": "", "WHAT_IF": ""}
    constants = {"ITEMS": stored_items(), "WHAT_IF_STYLE": what_if_style, **nowhere}
    output = _bundle("lab-output.js", lab / "sandbox/output.js", "--format=iife", **constants)
    parts = {
        "style": _bundle("lab-style.css", lab / "page/lab.css").read_text("utf-8"),
        "worker": write(_bundle("lab-worker.js", lab / "sandbox/worker.js", "--format=iife", *NODE_ONLY)),
        "output": write(output),
        "outputStyle": write(_bundle("lab-output.css", lab / "sandbox/output.css")),
    }
    return write(_bundle("lab.js", lab / "page/main.js", "--format=iife", LAB=python | parts))


def stored_items() -> object:
    """What the page's script knows of every stored item that a feature declares."""
    for module in walk_packages(app.__path__, f"{app.__name__}."):
        import_module(module.name)
    return for_scripts()


def first_paint_script() -> str:
    """Return the script that a page with a play screen holds within itself."""
    return _bundle("first-paint.js", APP / "play/first-paint.js", "--format=iife").read_text("utf-8").strip()


def write_index(file: Path) -> None:
    """Replace the sections that the plugin left in `file` with their index, made by the browser's own tokeniser."""
    # Node would read a `.js` as any package.json above the cache says.
    run(
        "index the pages",
        program("node"),
        _bundle("indexer.cjs", APP / "search/index/indexer.js", "--platform=node"),
        file,
    )


def _bundle(name: str, source: Path, *flags: str, **constants: object) -> Path:
    """The bundle, in the cache. It is made again when any asset changes."""
    packages = node_modules()
    options = [
        *("--bundle", "--minify", "--charset=utf8", "--log-level=error", f"--target={BROWSERS}"),
        *flags,
        *(f"--define:{key}={json.dumps(value)}" for key, value in constants.items()),
    ]

    assets = _read_assets()

    def fill(folder: Path) -> None:
        esbuild = (program("node"), packages / "esbuild/bin/esbuild")
        content = run(f"bundle {name}", *esbuild, source, *options, NODE_PATH=os.fspath(packages))
        if _read_assets() != assets:
            raise BuildError("a script or style sheet changed while it was being bundled: build again")
        (folder / name).write_bytes(content.encode())

    return cached(f"{name.replace('-', '_')}-{digest(repr([source, options]).encode(), *assets)}", fill) / name


def _read_assets() -> list[bytes]:
    files = (file for folder in (APP, ASSETS) for file in sorted(folder.rglob("*")))
    return [file.read_bytes() for file in files if file.suffix in (".js", ".css", ".json")]
