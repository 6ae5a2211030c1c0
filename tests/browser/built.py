"""The one build of the site that all browser tests read, however many processes run them.

RULEBOOK_BUILD holds further arguments for the build, such as "--book cypher --lang en".
RULEBOOK_SITE names a site that is already built.
"""

import os
import shlex
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from filelock import FileLock

from tests.browser.support import build, serving


class Site(NamedTuple):
    folder: Path
    url: str
    """Ends in a slash."""


@contextmanager
def hosting():
    """Serve the site, which may be empty still. One server serves every process."""
    with TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("RULEBOOK_SITE") or Path(scratch, "site"))
        with serving(folder) as server:
            yield Site(folder, server.url)


def built(site):
    """The site, once it is whole. The first process to ask builds it, and the others wait."""
    if not os.environ.get("RULEBOOK_SITE"):
        tried = site.folder.with_name("tried")
        with FileLock(site.folder.with_name("lock")):
            if not tried.exists():
                tried.touch()
                build(site.folder, site.url, *shlex.split(os.environ.get("RULEBOOK_BUILD", "")))
        assert site.folder.exists(), "the build failed in another process, which says why"
    return site
