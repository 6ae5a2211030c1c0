"""Finding fences in Markdown."""

from rules_py.plain import Block, Fence, read_fences


def test_only_the_outermost_fences_are_found_with_their_lines():
    text = "～～～ 第1章 ～～～\n````markdown\n```rules\n```\n````\n"
    text += "!!! note\n    ｀｀｀判定 パワー\n    2D6\n    ｀｀｀\n~~~ table\n```"
    assert list(read_fences(text, "a.md")) == [
        Fence(Block("markdown", "```rules\n```", "a.md", 2), "", 5, True),
        Fence(Block("判定 パワー", "2D6", "a.md", 7), "    ", 9, True),
        Fence(Block("table", "```", "a.md", 10), "", 11, False),
    ]
