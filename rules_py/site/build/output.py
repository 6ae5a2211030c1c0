"""Putting a finished build into its folder without harming anything else there."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules_py.site.build.errors import BuildError

MARKER = ".rules-py-site"
"""Lists what the last build put at the top of the folder. Anything else, such as .git or CNAME, is left alone."""


def is_vacant(folder: Path) -> bool:
    """Whether the path is free, or an empty folder."""
    return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))


def copy_contents(source: Path, target: Path) -> None:
    """Copy what a folder holds as new files and folders, whose modes follow the umask.

    `shutil.copytree` would carry modes over, and a temporary folder is private, as an installed one may be read-only.
    """
    target.mkdir(parents=True, exist_ok=True)
    for entry in source.iterdir():
        if entry.is_file():
            shutil.copyfile(entry, target / entry.name)
        elif entry.name != "__pycache__":
            copy_contents(entry, target / entry.name)


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """An empty folder to build in. Its content replaces the last build in `out` only if the block succeeds."""
    marker = out / MARKER
    if not (is_vacant(out) or marker.is_file()):
        raise BuildError(f"{out} is not empty and was not made by rules-py build: choose a new or empty folder")
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(scratch)
        out.mkdir(parents=True, exist_ok=True)
        old = set(marker.read_text("utf-8").splitlines()) if marker.exists() else set()
        new = {entry.name for entry in Path(scratch).iterdir()}
        present = {entry.name for entry in out.iterdir()}
        if clashes := sorted((new & present) - old):
            raise BuildError(f"{out / clashes[0]} was not made by rules-py build: move it away, and build again")
        for name in present & old:
            entry = out / name
            shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
        marker.write_text("".join(f"{name}\n" for name in sorted(new)), "utf-8")
        copy_contents(Path(scratch), out)
