"""What the build tells the MkDocs plugin about the language that it is building."""

from dataclasses import dataclass, field
from pathlib import Path

from rules_py.core.library import Library
from rules_py.core.text import Lang
from rules_py.site.build.mistakes import Mistakes

# Asks the preview server which build is current, and reloads the page when that changes.
RELOADER = """<meta name="rulebook-preview"><script>{
const loaded = performance.getEntriesByType("navigation")[0].serverTiming[0].description;
const compare = (current) => current === loaded || new Promise(() => location.reload());
const askAgain = () => setTimeout(ask, 300);
const ask = () => fetch("/.build").then((reply) => reply.text()).then(compare, () => {}).then(askAgain);
ask();
}</script>"""


@dataclass(frozen=True)
class Edition:
    """One language of one build. The plugin finds it at `config.extra["edition"]`."""

    library: Library
    project: Path
    lang: Lang
    languages: tuple[Lang, ...]
    """Every language of the project. The first is served at the site's root."""
    script: str = ""
    style: str = ""
    """Like `script`, an address relative to the site's root."""
    worker: str = ""
    """Likewise."""
    first_paint: str = ""
    """The text of the script that follows a play screen."""
    partial: bool = False
    """Some books or languages are left out, so links to them lead nowhere."""
    preview: bool = False
    """An author's live preview, in which nothing may be cached and links need no pictures."""
    mistakes: Mistakes = field(kw_only=True)
    """Where a page's mistakes go, so that the build can go on and find the rest."""

    def page_path(self, address: str) -> Path:
        """The file of a page, given as MkDocs knows it."""
        return self.project / "docs" / self.lang / address

    @property
    def folder(self) -> str:
        """The way from the site's root to this language's root."""
        return "" if self.lang == self.languages[0] else f"{self.lang}/"

    @property
    def up(self) -> str:
        """The way from this language's root to the site's root."""
        return "../" if self.folder else ""

    def head(self, site_root: str) -> str:
        """The tags for the head of a page from which `site_root`, ending in a slash, leads to the site's root."""
        # A classic script, because a module would not run from file://, where it has a fault to explain.
        return (
            f'<link rel="stylesheet" href="{site_root}{self.style}">'
            f'<script defer src="{site_root}{self.script}"></script>{RELOADER if self.preview else ""}'
        )
