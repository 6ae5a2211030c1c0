"""A pytest plugin. Lessons need store only text, so nbval compares that and passes over the HTML beside it."""

from typing import Any


def pytest_collectstart(collector: Any) -> None:
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)
