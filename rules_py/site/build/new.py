"""`rules-py new`: a small project that works as it stands."""

import shutil
from pathlib import Path

from rules_py.site.build.errors import BuildError
from rules_py.site.build.output import is_vacant


def write_project(folder: Path) -> None:
    """Copy the starter project into `folder`, which must be new or empty."""
    if not is_vacant(folder):
        raise BuildError(f"{folder} is not empty: choose a new or empty folder")
    starter = Path(__file__).with_name("starter")
    shutil.copytree(starter, folder, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
