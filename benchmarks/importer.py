"""`rules-py new --from` on a text of about a page, and on one of ten times the chapters."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, ratio
from benchmarks.stage import Stage
from rules_py.site.importer.book import import_file
from rules_py.site.new.command import new

CHAPTERS = 3
_OPENING = """塔の探索

■能力値
能力値は【筋力】【器用】【知力】の3つです。合計が9になるよう、それぞれ1～5を割り振ります。端数はすべて切り捨てます。
最大HP＝【筋力】×4＋8
休憩するとHPが1D6点回復します。
"""
_CHAPTER = """
■第{n}層
この層には風の通る回廊があり、壁の灯りは近づくと消えます。探索者は好きな順に部屋を調べられます。
・扉は一度しか試せません。
・階段に戻れば、いつでも引き返せます。
※迷ったときはGMが決めます。
跳躍{n}＝（【筋力】＋【器用】×{n}）÷2
解読{n}＝【知力】×2＋{n}
知力3なら、解読{n}は{figure}です。
2D6＋能力値が{n}以上なら成功です。

■罠{n}の表（1D6）
1-2\t床が抜ける。HPを2点失う
3-4\t矢が飛んでくる
5\t鐘が鳴る
6\t何も起こらない
"""


def _measure(folder: Path, chapters: int) -> tuple[float, float]:
    """The CPU milliseconds of the import alone, and of the whole command."""
    file = folder / f"tower{chapters}.txt"
    file.write_text(_OPENING + "".join(_CHAPTER.format(n=n, figure=6 + n) for n in range(1, chapters + 1)), "utf-8")
    start = time.process_time()
    page = import_file(file).page
    middle = time.process_time()
    new(file.with_suffix(""), None, python=False, source=file)
    assert [page.count(it) for it in ("```表", "```判定", "](value:")] == [chapters] * 3
    return (middle - start) * 1000, (time.process_time() - middle) * 1000


def row(stage: Stage) -> Iterator[Figure]:
    """The time for the larger text against the smaller, after a round that compiles the patterns."""
    times = [[_measure(stage.folder(), it) for it in (10 * CHAPTERS, CHAPTERS)] for _ in range(stage.rounds + 1)]
    for at, name in enumerate(("import, ten times the text", "new --from, likewise")):
        yield ratio(name, [(large[at], small[at]) for large, small in times[1:]], 10)
