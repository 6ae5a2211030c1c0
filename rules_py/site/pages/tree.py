"""A rendered page as a tree. The build parses each page once, and changes and questions it only through these."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser
from selectolax.lexbor import LexborNode as Node

__all__ = ["Node", "matching", "parse", "plain_text", "put", "texts"]


def parse(html: str) -> Node:
    """An element that holds this HTML."""
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    assert body
    return body


def put(html: str, *, instead_of: Node | None = None, after: Node | None = None) -> None:
    """Put HTML in the place of a node, or after one."""
    place = instead_of or after
    assert place
    place.insert_after(holder := place.parser.create_node("div"), move=True)
    holder.inner_html = str(html)
    holder.unwrap(delete_empty=True)
    if instead_of:
        instead_of.remove()


def matching(root: Node, selector: str) -> set[int]:
    """The `mem_id` of each match. Nodes themselves are compared by writing out their HTML, which is slow."""
    return {it.mem_id for it in root.css(selector)}


def texts(root: Node, but: str) -> list[Node]:
    """The text nodes under `root`, except within the elements that the selector `but` matches."""
    skipped = matching(root, but)

    def under(parent: Node) -> Iterator[Node]:
        for node in parent.iter(include_text=True):
            if node.is_text_node:
                yield node
            elif node.mem_id not in skipped:
                yield from under(node)

    return list(under(root))


def plain_text(element: Node) -> str:
    """What a reader sees of a heading or a paragraph as the page opens."""
    return " ".join("".join(it.text() for it in texts(element, ".headerlink, [hidden], [data-off]")).split())
