"""What MkDocs logs, as mistakes of the project. It names a link's page but not its line, and only in English."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules_py.core import AuthorError, Text
from rules_py.site.build.edition import Edition
from rules_py.site.pages.sources import Source, did_you_mean

_LINK = re.compile(r"Doc file '(?P<page>.+?)' contains an? (?P<kind>[a-z ]*)link '(?P<link>.*?)', (?P<why>.*)")
_MEANT = re.compile(r"Did you mean '(.+)'\?")


class _Collector(logging.Handler):
    def __init__(self, edition: Edition) -> None:
        super().__init__(logging.WARNING)
        self._edition = edition

    def emit(self, record: logging.LogRecord) -> None:
        edition, words = self._edition, record.getMessage().strip()
        if not (link := _LINK.match(words)):
            tell = edition.mistakes.warn if edition.partial and record.levelno < logging.ERROR else edition.mistakes.add
            tell(_in_settings(words, edition.project / "mkdocs.yml"))
        # A build of some books alone has links to the others.
        elif not edition.partial:
            for error in _dead(link, edition.page_path(link["page"])):
                edition.mistakes.add(error)


def _in_settings(words: str, path: Path) -> AuthorError:
    """Place a remark at its key in mkdocs.yml, if it is about one."""
    if not (key := re.match(r"Config value '(\w+)'", words)):
        return AuthorError(words)
    lines = Source(path).lines_of(rf"^{key[1]}\b")
    in_japanese = f"{key[1]} の設定を確かめてください（{words}）" if lines else f"「{key[1]}: …」の行が必要です"
    return AuthorError(words, in_japanese, file=path, line=min(lines, default=1))


def _dead(found: re.Match[str], path: Path) -> Iterator[AuthorError]:
    link = found["link"]
    if found["kind"]:
        problem = Text(
            "give it from this page, as in combat.md",
            "combat.md のように、このページから見たファイル名で書いてください",
        )
    elif "anchor" in found["why"]:
        problem = Text("its page has no such heading", "その見出しがありません")
    else:
        problem = Text("there is no such file", "そのファイルがありません")
    message = Text(f"the link {link!r} leads nowhere: ", f"リンク先「{link}」が見つかりません。") + problem
    message += did_you_mean(link, _MEANT.findall(found["why"]), cutoff=0)
    for line in Source(path).lines_of(rf"(?:\]\(|\]:) *<?{re.escape(link)}(?![^\s>)])") or [0]:
        yield AuthorError(message, file=path, line=line)


@contextmanager
def collecting_logged(edition: Edition) -> Iterator[None]:
    """Within the block, MkDocs's warnings and errors go to the edition's mistakes and nowhere else."""
    logger, collector = logging.getLogger("mkdocs"), _Collector(edition)
    logger.addHandler(collector)
    logger.propagate = False
    try:
        yield
    finally:
        logger.removeHandler(collector)
        logger.propagate = True
