"""The user's cache of npm packages, compiled Python, bundled scripts and pictures, and the programs that fill it."""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from rules_py.site.build.errors import BuildError

KEPT = 8
"""Folders of each kind. A preview makes a new one at every edit of a rule."""


def digest(*parts: bytes) -> str:
    """A short name that changes whenever any of the parts does."""
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:12]


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder named `KIND-DIGEST`, which `fill` writes the first time.

    A folder appears and goes whole or not at all, so builds may run side by side or be interrupted.
    """
    folder = user_cache_path("rules-py", ensure_exists=True) / name
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
            _trim(folder, Path(scratch))
    # The time of its last use, by which it is kept. A cache that is read-only is never trimmed.
    with suppress(OSError):
        os.utime(folder)
    return folder


def _trim(newest: Path, scrap: Path) -> None:
    """Move all but the most recently used folders of this one's kind into `scrap`."""
    others = set(newest.parent.glob(f"{newest.name.partition('-')[0]}-*")) - {newest}
    # Another build may be trimming too.
    with suppress(OSError):
        for old in sorted(others, key=os.path.getmtime, reverse=True)[KEPT - 1 :]:
            old.rename(scrap / old.name)


def run(doing: str, *command: str | Path, cwd: Path | None = None, **env: str) -> str:
    """Run a program and return its output. `doing` completes the words "could not"."""
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise BuildError(f"could not {doing}:\n{(done.stderr or done.stdout).strip()[-2000:]}")
    return done.stdout
