"""A book without Python: declarations, in the notation that a rulebook prints, become what `core` has a book declare.

They are data. Nothing in them is ever run as code.
"""

from rules_py.plain.blocks import Block, Mistake, Shown, is_declaration
from rules_py.plain.book import Compiled, compile_book
from rules_py.plain.fences import Fence, read_fences

__all__ = ["Block", "Compiled", "Fence", "Mistake", "Shown", "compile_book", "is_declaration", "read_fences"]
