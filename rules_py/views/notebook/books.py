"""Finding a book from a notebook, which Jupyter starts in its own folder."""

import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType


def open_book(module: str) -> ModuleType:
    """Import a book: from the project that the notebook lies in, or else as it is installed."""
    project = next((it for it in (Path.cwd(), *Path.cwd().parents) if (it / "mkdocs.yml").is_file()), None)
    if project and module not in sys.modules and find_spec("mkdocs"):
        # By name, since the browser runs the views too, and must not be sent the build.
        import_module("rules_py.site.build.project").Project(project).books()
    return import_module(module)
