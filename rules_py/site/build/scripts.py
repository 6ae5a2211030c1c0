"""The site's stylesheet, script and workers, bundled by esbuild under names that follow their content."""

import json
import os
import tempfile
from pathlib import Path

from rules_py.site.build.cache import digest, run
from rules_py.site.build.npm import ASSETS, node_modules, program

# Pyodide's loader imports these only when it runs in Node.
NODE_ONLY = ("--external:node:*", "--external:ws")
# The first of each with both `light-dark()` and popovers, which the theme needs and which cannot be lowered.
BROWSERS = "safari17.5,ios17.5,chrome123,firefox125"


def write_scripts(out: Path, runtime: dict[str, object]) -> tuple[str, str, str]:
    """Write them into `out`, beside the runtime, and return the names of the script, stylesheet and Python's worker."""
    worker = _bundle(out, "worker.js", [ASSETS / "js/worker.js"], "--format=esm", *NODE_ONLY, RUNTIME=runtime)
    elements = sorted(ASSETS.glob("js/elements/*.js"))
    workers = {"WORKER": worker, "SEARCH_WORKER": _bundle(out, "search.js", [ASSETS / "js/search/worker.js"])}
    script = _bundle(out, "rulebook.js", [ASSETS / "js/main.js", *elements], "--format=iife", **workers)
    return script, _bundle(out, "rulebook.css", [ASSETS / "css/index.css"], "--loader:.svg=dataurl"), worker


def first_paint_script() -> str:
    """Return the script that a page with a play screen holds within itself."""
    with tempfile.TemporaryDirectory() as scratch:
        name = _bundle(Path(scratch), "first-paint.js", [ASSETS / "js/first-paint.js"], "--format=iife")
        return Path(scratch, name).read_text("utf-8").strip()


def write_index(file: Path) -> None:
    """Replace the sections that the plugin left in `file` with their index, made by the browser's own tokeniser."""
    with tempfile.TemporaryDirectory() as scratch:
        indexer = _bundle(Path(scratch), "indexer.js", [ASSETS / "indexer.js"], "--platform=node")
        run("index the pages", program("node"), Path(scratch, indexer), file)


def _bundle(out: Path, name: str, sources: list[Path], *flags: str, **constants: object) -> str:
    packages = node_modules()
    with tempfile.TemporaryDirectory() as scratch:
        entry = Path(scratch, name)
        keyword = "@import" if entry.suffix == ".css" else "import"
        entry.write_text("".join(f'{keyword} "{source.as_posix()}";\n' for source in sources), "utf-8")
        content = run(
            f"bundle {name}",
            program("node"),
            packages / "esbuild/bin/esbuild",
            entry,
            *("--bundle", "--minify", "--charset=utf8", "--log-level=error", f"--target={BROWSERS}"),
            *flags,
            *(f"--define:{key}={json.dumps(value)}" for key, value in constants.items()),
            NODE_PATH=os.fspath(packages),
        ).encode()
    file = out / f"{entry.stem}-{digest(content)}{entry.suffix}"
    file.write_bytes(content)
    return file.name
