"""The error that the site's commands print without a traceback."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules_py.core import AuthorError


class BuildError(Exception):
    """The build cannot go on. The message says what to do about it."""


@contextmanager
def blaming(folder: Path, default: str) -> Iterator[None]:
    """Report whatever an author's code raises at its last line under `folder`, or else at `default`."""
    try:
        yield
    except SyntaxError as error:
        raise BuildError(f"{error.filename}:{error.lineno}: {error.msg}") from error
    except Exception as error:
        places = [
            f"{frame.filename}:{frame.lineno}"
            for frame in traceback.extract_tb(error.__traceback__)
            if (file := Path(frame.filename)).is_relative_to(folder) and not _is_library(file)
        ]
        what = str(error) if isinstance(error, AuthorError) else f"{type(error).__name__}: {error}"
        where = places[-1] if places else default
        raise BuildError(what if where in what else f"{where}: {what}") from error


def _is_library(file: Path) -> bool:
    engine = Path(__file__).parents[2]
    return "site-packages" in file.parts or (file.is_relative_to(engine) and not file.is_relative_to(engine / "books"))
