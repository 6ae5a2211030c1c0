"""The rulebook's page syntax as one Markdown extension."""

from markdown import Extension, Markdown

from rules_py.site.pages.declarations import tidy_declared
from rules_py.site.pages.embeds import Embeds
from rules_py.site.pages.prose import Prose, label_switched
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.spreads import Spreads
from rules_py.site.pages.tree import parse


class Syntax(Extension):
    """MkDocs makes a new parser for each page from the same extensions, so set `site_page` before each one."""

    site_page: SitePage

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        self._embeds = Embeds(md.parser, self.site_page)
        # Embeds come before every other block. The rest comes last, when links and heading ids are final.
        md.parser.blockprocessors.register(self._embeds, "rulebook", 110)
        md.treeprocessors.register(Prose(md, self.site_page), "rulebook", -10)
        if self.site_page.is_reading:
            md.treeprocessors.register(Spreads(md), "spreads", -20)

    def finish(self, html: str) -> None:
        """Give the page its tree, from the HTML that Markdown has made of it."""
        self.site_page.tree = parse(html)
        label_switched(self.site_page)
        self._embeds.fill(self.site_page.tree)
        tidy_declared(self.site_page)
