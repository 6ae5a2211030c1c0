"""How `pytest -n auto` shares out the tests: a file at a time, after those marked `long`, which go one by one."""

import os
from contextlib import ExitStack

import pytest

MOST_WORKERS = 8
_SITE = pytest.StashKey()


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers():
    """More than the cores, since a browser test spends part of its time waiting."""
    return min(os.process_cpu_count() + 1, MOST_WORKERS)


def pytest_xdist_setupnodes(config):
    from tests.browser.built import hosting

    stack = ExitStack()
    config.add_cleanup(stack.close)
    config.stash[_SITE] = stack.enter_context(hosting())


def pytest_configure_node(node):
    node.workerinput["site"] = tuple(map(str, node.config.stash[_SITE]))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not hasattr(config, "workerinput"):
        return
    # The quick tests come last, so that the workers finish together.
    items.sort(key=lambda it: (not it.get_closest_marker("long"), it.path.parent.name != "browser"))
    for item in items:
        if not item.get_closest_marker("long") and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem.removeprefix('test_')}"))
