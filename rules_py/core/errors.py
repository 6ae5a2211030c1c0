"""The two ways things go wrong: a reader's input, or an author's book."""

from rules_py.core.text import Text, as_text


class InputError(ValueError):
    """An input that a rule cannot use.

    `name` is the input's name, or `dice`, `odds`, `rule` or `request`. Within rows, `path` leads to the cell.
    """

    def __init__(self, name: str, en: Text | str, ja: str = "", *, path: tuple[str | int, ...] = ()) -> None:
        self.name = name
        self.message = as_text(en, ja)
        self.path = path
        super().__init__(f"{name}: {self.message.en}")

    @property
    def place(self) -> str:
        """The dotted path of the control that holds the bad input."""
        return ".".join(map(str, (self.name, *self.path)))


class ReadError(ValueError):
    """Typed text that is not of the kind asked for. Whoever knows the input's name makes it an `InputError`."""

    def __init__(self, en: Text | str, ja: str = "", *, path: tuple[str | int, ...] = ()) -> None:
        self.message = as_text(en, ja)
        self.path = path
        super().__init__(self.message.en)


class AuthorError(Exception):
    """A mistake in a book's rules, examples or pages, with its `file` and `line` where they are known."""

    def __init__(self, en: Text | str = "", ja: str = "", *, file: object = "", line: int = 0) -> None:
        self.message = as_text(en, ja)
        self.file = str(file)
        self.line = line
        super().__init__(self.placed.en)

    @property
    def placed(self) -> Text:
        """The message, after its place."""
        return (self.file and f"{self.file}:{self.line}: ".replace(":0: ", ": ")) + self.message
