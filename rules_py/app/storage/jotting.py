"""Work under way, stored beside the saves. It is no save, so one that cannot be read is simply begun afresh."""

from abc import ABC, abstractmethod
from typing import Any

from rules_py.app.kit.form import Entries
from rules_py.core.errors import ReadError
from rules_py.core.saves import FORMAT, compact
from rules_py.core.typed import read_json


class Jotting(ABC):
    """Its public attributes are what is stored."""

    def __init__(self, text: str | None) -> None:
        try:
            stored = read_json(text or "{}")
            if stored.get("format", FORMAT) != FORMAT:
                self._pass_over(stored["format"])
                stored = {}
            self._read(stored)
        except (ReadError, LookupError, TypeError, ValueError, AttributeError, OverflowError):
            self._read({})

    @abstractmethod
    def _read(self, stored: dict[str, Any]) -> None:
        """Set every attribute, to its empty value if it is not in `stored`."""

    def _pass_over(self, found: object) -> None:
        """Hear that the item is of another format, and so is not read."""
        del found

    def text(self) -> str | None:
        """Return it as it is stored, or None if it is empty."""
        held = {name: value for name, value in vars(self).items() if value and not name.startswith("_")}
        return compact({"format": FORMAT, **held}) if held else None


def read_tape(stored: dict[str, Any]) -> Entries:
    """Return stored rolls and choices."""
    return {key: list(map(str, entry)) for key, entry in stored.items()}
