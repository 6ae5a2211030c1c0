"""What is tried of a book apart from its pages: its examples, its screens, its scene and its lessons."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree.ElementTree import parse

from rules_py.app.learn.check_scene import check_scene
from rules_py.app.play.check_moves import check_moves
from rules_py.core import AuthorError, Text
from rules_py.core.audit import audit
from rules_py.core.examples import example_mistakes, read_examples
from rules_py.core.library import Book
from rules_py.site.build.errors import BuildError, blaming
from rules_py.site.build.mistakes import Mistakes
from rules_py.site.build.project import Project

_COLOURS = re.compile(r"(?:\x1b|#x1B)\[[\d;]*m")


def check_book(book: Book, mistakes: Mistakes) -> None:
    """Run every example, scene and move."""
    for error in example_mistakes(book):
        mistakes.add(error)
    states = []
    for example in read_examples(book).values():
        with mistakes.noting(example.file, book.folder):
            states.append(example.check().inputs.get("state"))
    file = sys.modules[book.module].__file__ or ""
    with mistakes.noting(file, book.folder):
        audit(book, states)
        if book.scene:
            check_scene(book)
        try:
            with blaming(book.folder, file):
                check_moves(book)
        except AuthorError as error:
            problem = error.message + Text(" (in a move on the play screen)", "（プレイ画面の操作で発生）")
            mistakes.warn(AuthorError(problem, file=error.file, line=error.line))


def check_lessons(project: Project, mistakes: Mistakes) -> None:
    """Have nbval run each lesson in a kernel, and compare the text that each cell gives with what is stored."""
    folders = [project.folder / tree / lang for tree in ("docs", "notebooks") for lang in project.languages]
    lessons = [it for folder in folders for it in sorted(folder.rglob("*.ipynb")) if it.parent.name[0] != "."]
    # One that the build could not read or run has been told of.
    lessons = [it for it in lessons if not mistakes.concern(it)]
    if not lessons:
        return
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.xml")
        for name, source in project.generated().items():
            Path(scratch, name).write_bytes(source)
        path = os.pathsep.join([scratch, str(project.folder), str(Path(__file__).parents[3])])
        command = [
            sys.executable,
            "-B",
            "-m",
            "pytest",
            "--nbval",
            "--nbval-current-env",
            "-p",
            "rules_py.site.build.nbval_text",
        ]
        command += ["-c", os.devnull, f"--rootdir={project.folder}", "-p", "no:cacheprovider", "--noconftest"]
        command += [f"--junit-xml={report}", "-o", "junit_family=xunit1", *map(str, lessons)]
        done = subprocess.run(
            command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, encoding="utf-8", check=False
        )
        if done.returncode not in (0, 1, 5) or not report.exists():
            raise BuildError(f"could not run nbval:\n{(done.stderr or done.stdout).strip()[-2000:]}")
        for case in parse(report).iterfind(".//testcase[failure]"):
            mistakes.add(
                _failed(project.folder / case.attrib["file"], case.attrib["name"], case.findtext("failure", ""))
            )


def _failed(path: Path, name: str, report: str) -> AuthorError:
    """nbval calls a cell `Cell N`, counting only code and from 0."""
    from rules_py.site.pages.lessons import cell_mistake

    cells = json.loads(path.read_bytes())["cells"]
    place = [at for at, cell in enumerate(cells, 1) if cell["cell_type"] == "code"][int(name.rsplit(maxsplit=1)[-1])]
    report = _COLOURS.sub("", report).strip()
    if "Cell outputs differ" in report:
        problem = Text(
            "its stored result is not what it now gives: run the notebook again and save it",
            "保存された結果が、いま実行した結果と違います。ノートブックを実行し直して保存してください",
        )
    else:
        problem = Text(report.splitlines()[-1])
    return cell_mistake(path, place, problem)
