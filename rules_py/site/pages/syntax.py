"""The rulebook's page syntax as one Markdown extension."""

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor

from rules_py.site.pages.embeds import Embeds
from rules_py.site.pages.prose import Prose, label_switched
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.spreads import Spreads


class Syntax(Extension):
    """MkDocs makes a new parser for each page from the same extensions, so set `site_page` before each one."""

    site_page: SitePage

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        embeds = Embeds(md.parser, self.site_page)
        # Embeds come before every other block. The rest comes last, when links and heading ids are final.
        md.parser.blockprocessors.register(embeds, "rulebook", 110)
        md.treeprocessors.register(Prose(md, self.site_page), "rulebook", -10)
        if self.site_page.is_reading:
            md.treeprocessors.register(Spreads(md), "spreads", -20)
        md.postprocessors.register(_Finish(embeds, self.site_page), "rulebook", -10)


class _Finish(Postprocessor):
    def __init__(self, embeds: Embeds, site_page: SitePage) -> None:
        super().__init__()
        self._embeds = embeds
        self._site_page = site_page

    def run(self, text: str) -> str:
        return self._embeds.fill(label_switched(text, self._site_page))
