"""The error that the site's commands print without a traceback."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules_py.core import AuthorError


class BuildError(AuthorError):
    """The build cannot go on. The message says what to do about it."""


@contextmanager
def blaming(folder: Path, default: Path | str = "", line: int = 0) -> Iterator[None]:
    """Place whatever is raised without a place: at its last line of Python under `folder`, or else at `default`."""
    try:
        yield
    except SyntaxError as error:
        raise AuthorError(error.msg, file=error.filename or default, line=error.lineno or 0) from error
    except Exception as error:
        if isinstance(error, AuthorError) and error.file:
            raise
        places = [
            (file, frame.lineno or 0)
            for frame in traceback.extract_tb(error.__traceback__)
            if (file := Path(frame.filename)).is_relative_to(folder) and file.is_file() and not _is_library(file)
        ]
        what = error.message if isinstance(error, AuthorError) else f"{type(error).__name__}: {error}"
        where, number = places[-1] if places else (default, line)
        raise AuthorError(what, file=where, line=number) from error


def _is_library(file: Path) -> bool:
    engine = Path(__file__).parents[2]
    return "site-packages" in file.parts or (file.is_relative_to(engine) and not file.is_relative_to(engine / "books"))
