"""The user's cache of npm packages and compiled Python, and the programs that fill it."""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from rules_py.site.build.errors import BuildError


def digest(*parts: bytes) -> str:
    """A short name that changes whenever any of the parts does."""
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:12]


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder of this name, which `fill` writes the first time.

    A folder appears whole or not at all, so builds may run side by side or be interrupted.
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
    return folder


def run(doing: str, *command: str | Path, cwd: Path | None = None, **env: str) -> str:
    """Run a program and return its output. `doing` completes the words "could not"."""
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise BuildError(f"could not {doing}:\n{(done.stderr or done.stdout).strip()[-2000:]}")
    return done.stdout
