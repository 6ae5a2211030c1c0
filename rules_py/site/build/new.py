"""`rules-py new`: a small project that works as it stands."""

from pathlib import Path

from rules_py.site.build.errors import BuildError
from rules_py.site.build.output import copy_contents, is_vacant


def write_project(folder: Path) -> None:
    """Copy the starter project into `folder`, which must be new or empty."""
    if not is_vacant(folder):
        raise BuildError(f"{folder} is not empty: choose a new or empty folder")
    copy_contents(Path(__file__).with_name("starter"), folder)
