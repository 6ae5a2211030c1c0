"""Pyodide, esbuild and the scripts' libraries, at the versions that assets/package.json pins."""

import shutil
from pathlib import Path

from rules_py.site.build.cache import cached, digest, run
from rules_py.site.build.errors import BuildError

PACKAGE = Path(__file__).parents[2]
APP = PACKAGE / "app"
ASSETS = PACKAGE / "site" / "assets"


def program(name: str) -> str:
    """The path of `node` or `npm`."""
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"building the site needs {name}: install Node.js 20 or later, which includes it")
    return path


def node_modules() -> Path:
    """The folder of the packages, fetched on first use."""
    pins = (ASSETS / "package.json").read_bytes()

    def fetch(folder: Path) -> None:
        (folder / "package.json").write_bytes(pins)
        npm = program("npm")
        try:
            run("fetch Pyodide", npm, "install", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)
        except BuildError as error:
            reason = str(error).splitlines()[1:2]
            raise BuildError(f"npm could not fetch Pyodide: check the connection ({' '.join(reason)})") from error

    return cached(f"npm-{digest(pins)}", fetch) / "node_modules"
