"""Parts of a build that go on beside the rest, on other cores."""

import gc
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def meanwhile(job: Callable[[], T]) -> Iterator[Future[T]]:
    """Run a job in a new Python during the block, which does not end before it. The job must pickle."""
    # Not a fork, which Windows lacks and macOS cannot do safely.
    pool = ProcessPoolExecutor(1, get_context("spawn"), _begin, (gc.get_threshold()[0],))
    future = pool.submit(job)
    # The process then ends with its job. An idle one would answer Ctrl+C with a traceback.
    pool.shutdown(wait=False)
    try:
        yield future
    finally:
        wait([future])


def _begin(threshold: int) -> None:
    gc.set_threshold(threshold)
    Thread(target=_end_with_the_build, daemon=True).start()


def _end_with_the_build() -> None:
    """If the build is killed, a pool's process would wait for its next job for ever."""
    if build := parent_process():
        build.join()
        os._exit(1)
