"""Everything that is wrong with a project, collected while it is built and told together."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rules_py.core import AuthorError, Text
from rules_py.core.text import Lang
from rules_py.site.build.errors import BuildError, blaming

log = logging.getLogger(__name__)


class Mistake(NamedTuple):
    file: str
    line: int
    message: Text


class Mistakes:
    """Each mistake once, however many pages or languages meet it."""

    def __init__(self, project: Path) -> None:
        self._project = project
        self._stops: dict[Mistake, bool] = {}

    def __len__(self) -> int:
        return len(self._stops)

    def __contains__(self, error: AuthorError) -> bool:
        return self._placed(error) in self._stops

    def concern(self, file: Path) -> bool:
        """Whether any is in this file."""
        return any(self._placed(AuthorError(file=file)).file == it.file for it in self._stops)

    @property
    def stop_the_build(self) -> bool:
        return any(self._stops.values())

    def add(self, error: AuthorError) -> None:
        self._stops[self._placed(error)] = True

    def warn(self, error: AuthorError) -> None:
        """Add one with which the rest of the book is usable."""
        self._stops.setdefault(self._placed(error), False)

    def update(self, others: "Mistakes") -> None:
        """Add those that another process found."""
        self._stops |= {it: stops or self._stops.get(it, False) for it, stops in others._stops.items()}

    @contextmanager
    def noting(self, file: Path | str = "", folder: Path | None = None) -> Iterator[None]:
        """Add whatever the block raises, and go on after it. See `blaming` for the place that it is given."""
        try:
            with blaming(folder or self._project, file):
                yield
        except AuthorError as error:
            self.add(error)

    def tell(self, lang: Lang) -> None:
        """Log them in the order of their files and lines."""
        for mistake, stops in sorted(self._stops.items(), key=lambda it: it[0][:2]):
            words = mistake.message.say(lang)
            if os.environ.get("GITHUB_ACTIONS") == "true":
                print(_annotation("error" if stops else "warning", mistake, words), flush=True)
            words = words if stops else Text("warning: ", "警告：").say(lang) + words
            line = AuthorError(words, file=mistake.file, line=mistake.line)
            log.log(logging.ERROR if stops else logging.WARNING, "%s", line)

    def failure(self) -> BuildError:
        """The error with which a command ends once it has told them."""
        count = len(self)
        return BuildError(f"{count} mistake{'s' * (count != 1)} to put right", f"直すところが{count}件あります")

    def _placed(self, error: AuthorError) -> Mistake:
        """Its file is given from the current folder if it lies there, as editors and GitHub expect."""
        file = (self._project / error.file).as_posix().removeprefix(f"{Path.cwd().as_posix()}/")
        return Mistake(error.file and file, error.line, error.message)


@contextmanager
def telling(project: Path, lang: Lang) -> Iterator[Mistakes]:
    """Collect mistakes, and tell them as the block ends. It then fails if any of them stops a build."""
    mistakes = Mistakes(project)
    try:
        yield mistakes
    except AuthorError as error:
        if not error.file:
            raise
        mistakes.add(error)
    finally:
        mistakes.tell(lang)
    if mistakes.stop_the_build:
        raise mistakes.failure()


def _annotation(level: str, mistake: Mistake, words: str) -> str:
    """The command with which GitHub Actions marks a line of a file."""
    breaks = {ord(it): f"%{ord(it):02X}" for it in "%\r\n"}
    file = mistake.file.translate(breaks | {ord(":"): "%3A", ord(","): "%2C"})
    place = f" file={file},line={mistake.line or 1}" if file else ""
    return f"::{level}{place}::{words.translate(breaks)}"
