"""The rulebook's page syntax as one Markdown extension."""

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor

from rules_py.site.pages.embeds import Embeds
from rules_py.site.pages.leaf import Leaf
from rules_py.site.pages.prose import Prose, label_switched
from rules_py.site.pages.spreads import Spreads


class Syntax(Extension):
    """MkDocs makes a new parser for each page from the same extensions, so set `leaf` before each page is rendered."""

    leaf: Leaf

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        embeds = Embeds(md.parser, self.leaf)
        # Embeds come before every other block. The rest comes last, when links and heading ids are final.
        md.parser.blockprocessors.register(embeds, "rulebook", 110)
        md.treeprocessors.register(Prose(md, self.leaf), "rulebook", -10)
        if self.leaf.is_reading:
            md.treeprocessors.register(Spreads(md), "spreads", -20)
        md.postprocessors.register(_Finish(embeds, self.leaf), "rulebook", -10)


class _Finish(Postprocessor):
    def __init__(self, embeds: Embeds, leaf: Leaf) -> None:
        super().__init__()
        self._embeds = embeds
        self._leaf = leaf

    def run(self, text: str) -> str:
        return self._embeds.fill(label_switched(text, self._leaf))
