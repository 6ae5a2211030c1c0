"""What a rule is handed: dice to roll, and somewhere to write its working."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import AbstractContextManager, nullcontext
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from rules_py.core.dice import read, require_sound
from rules_py.core.errors import AuthorError, InputError, ReadError
from rules_py.core.expression import Node
from rules_py.core.fields import book_of
from rules_py.core.formula import Formula
from rules_py.core.kinds import EitherOr
from rules_py.core.lookup import Lookup
from rules_py.core.pool import KEEPS, Pool
from rules_py.core.settings import Setting
from rules_py.core.text import COLON, Text

P = ParamSpec("P")
V = TypeVar("V")
A = TypeVar("A")
B = TypeVar("B")

_DICE = Text("Dice", "ダイス")
_UNTAGGED = nullcontext()


class Part(Generic[V]):
    """A module-level function of a table, with its other arguments.

    It must depend on nothing else but settings, and its arguments and result must be hashable, because odds are
    worked out once for each distinct part.
    """

    __slots__ = ("_args", "_function", "_kwargs", "key")

    def __init__(self, function: Callable[Concatenate["Table", P], V], /, *args: P.args, **kwargs: P.kwargs) -> None:
        if function.__closure__:
            raise AuthorError(f"{function.__qualname__} uses outer variables: pass them to it as arguments")
        self._function: Callable[..., V] = function
        self._args = args
        self._kwargs = kwargs
        # A method, such as `Rule.function`, shares its code with that of every other rule.
        known_by = function if type(function) is MethodType else function.__code__
        self.key: Hashable = (known_by, args, tuple(kwargs.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Part) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def name(self) -> str:
        """The function's name, after its book's id."""
        return f"{book_of(self._function.__module__)}.{self._function.__name__}"

    def run(self, t: "Table") -> V:
        """Call the function at a table."""
        return self._function(t, *self._args, **self._kwargs)


class Table(ABC):
    """The gaming table. In play it rolls and records; for odds it replays the rule over every outcome."""

    @abstractmethod
    def judge(self, sides: int, grade: Callable[[int], V], label: Text, *, count: int = 1) -> V:
        """Roll dice and return only `grade(their sum)`, so that odds try each grade once rather than each face."""

    @abstractmethod
    def rolled(self, tree: Node, label: Text, *, floored: bool = False) -> int:
        """Roll dice that have been read, left to right. A total that is `floored` is at least 0."""

    @abstractmethod
    def faces(self, count: int, sides: int, grade: Callable[[tuple[int, ...]], V], label: Text) -> V:
        """Roll dice and return `grade(their faces, lowest first)`. Odds try each set of faces in one order only."""

    @abstractmethod
    def draw(self, deck: Mapping[V, Text], label: Text, *, without: Collection[V] = ()) -> V:
        """Draw a card that is not in `without`. On a tape, a card is its place in `deck`, counting from 1."""

    @abstractmethod
    def step(self, part: Part[V]) -> V:
        """Run a part. Odds merge its equal results before going on, so return no more from it than is needed."""

    @abstractmethod
    def repeat(self, times: int, part: Part[int]) -> int:
        """Run a part several times and add up its results. Odds use convolution."""

    @abstractmethod
    def combine(self, merge: Callable[[A, B], V], first: Part[A], second: Part[B]) -> V:
        """Run two independent parts and return `merge` (a module-level function) of their results."""

    def die(self, sides: int, label: Text) -> int:
        """Roll one die."""
        return self.judge(sides, int, label)

    def dice(self, count: int, sides: int, label: Text) -> int:
        """Roll several dice and return their sum."""
        return self.judge(sides, int, label, count=count)

    def total(self, text: str, label: Text) -> int:
        """Roll dice text such as `1d6+2`, left to right. The total is at least 0."""
        return self.rolled(read(text), label, floored=True)

    def pool(
        self,
        count: int,
        sides: int,
        label: Text,
        *,
        keep_highest: int | None = None,
        keep_lowest: int | None = None,
        drop_highest: int | None = None,
        drop_lowest: int | None = None,
        at_least: int | None = None,
        at_most: int | None = None,
        explode: bool = False,
    ) -> int:
        """Roll several dice and add up those that are kept, or count those that show `at_least` or `at_most` a face.

        With `explode`, each die that shows its highest face brings another. Such dice are not kept or dropped.
        """
        operands = keep_highest, keep_lowest, drop_highest, drop_lowest, at_least, at_most
        modes = [it for it in zip((*KEEPS, ">=", "<="), operands, strict=True) if it[1] is not None] or [("", 0)]
        pool = Pool(count, sides, *modes[0], explode)
        if modes[1:] or (explode and pool.mode in KEEPS):
            raise AuthorError("a pool is kept, dropped or counted in one way, and explodes only if no die is left out")
        return self._thrown(pool, label)

    def _thrown(self, pool: Pool, label: Text) -> int:
        try:
            require_sound(pool)
        except ReadError as error:
            raise InputError("dice", error.message) from None
        return self.rolled(pool, label) if pool.amount > 0 else 0

    def work(self, formula: Formula, label: Text | None = None, /, **values: int | str) -> int:
        """Work a formula out, rolling any dice in it, and write its line of working after `label`."""
        tree = formula.thrown(lambda it: self._thrown(it, label or _DICE), values)
        if not self.keeps_working:
            return formula.value_of(tree, values)
        value, line = formula.worked(tree, values)
        self.note(label + COLON + line if label else line)
        return value

    def setting(self, setting: Setting[V]) -> V:
        """Return this table's value of one of the book's settings."""
        return setting.value

    def choose(self, question: EitherOr, preset: V, *, among: Collection[V] | None = None) -> V:
        """Offer an either/or now, perhaps only `among` some options, in their order.

        A form asks; elsewhere `preset` is the answer.
        """
        del question, among
        return preset

    keeps_working = True
    """False while odds are being worked out, when a line that is costly to write can be left unwritten."""

    # The rest only record, so a table that keeps no working ignores them.

    def note(self, en: Text | str, ja: str = "") -> None:
        """Add a line to the working."""
        del en, ja

    def warn(self, en: Text | str, ja: str = "") -> None:
        """Add a line that the reader must not miss."""
        del en, ja

    def caption(self, en: Text | str, ja: str = "") -> None:
        """Say who does what, as in "Spot Hidden 48". A play screen and the log lead with the first caption."""
        del en, ja

    def heading(self, en: Text | str, ja: str = "") -> None:
        """Begin a stage of a flow. Rolls with the same label are kept apart by their stage."""
        del en, ja

    def tagged(self, tag: str) -> AbstractContextManager[None]:
        """Name the lines and rolls of a `with` block, so that a practice question can leave them out."""
        del tag
        return _UNTAGGED

    def settle(self) -> None:
        """Let the dice so far stand: a form that is asked to roll again rolls only those that follow."""
        return

    def command(self, text: str) -> None:
        """Offer a dice-bot command to copy. Call it just before the roll that it stands for."""
        del text

    def light(self, table: Lookup, row: Any, column: int | None = None) -> None:
        """Light a table's row by its key, and perhaps one cell by its place in that row, counting from 0."""
        del table, row, column
