"""Spares each build most of the work of loading the theme, which is a third of a small book's."""

from pathlib import Path

from jinja2 import BytecodeCache, Environment
from jinja2.bccache import Bucket
from mkdocs.theme import Theme


class _Compiled(BytecodeCache):
    """The templates that this process has compiled. Jinja disregards one whose source has changed."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


def hasten(theme: Theme) -> None:
    """Have a theme reuse compiled templates, and not list Material's thousands of icons, which MkDocs then drops."""
    get_env = theme.get_env

    def hastened() -> Environment:
        env = get_env()
        env.bytecode_cache = _COMPILED
        env.loader.list_templates = lambda: sorted({name for it in theme.dirs for name in _listed(Path(it))})  # type: ignore[union-attr, method-assign]
        return env

    theme.get_env = hastened  # type: ignore[method-assign]


def _listed(folder: Path) -> list[str]:
    entries = [it for it in folder.iterdir() if it.name != ".icons"]
    files = (file for it in entries for file in (it, *it.rglob("*")) if file.is_file())
    return [it.relative_to(folder).as_posix() for it in files]
