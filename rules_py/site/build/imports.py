"""Which Python the browser needs: the worker's entry point, the books, and all that they import."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, resolve_name
from pathlib import Path

from rules_py.app.runtime.entry import MODULES
from rules_py.core.fields import BUILT_IN
from rules_py.core.library import DECLARED
from rules_py.site.build.errors import BuildError
from rules_py.site.pages.sources import Source

ENTRY_POINTS = ("rules_py.app.runtime.boot", *MODULES.values())
_EXAMPLES = "examples.toml"
READ_BY_THE_BUILD_ONLY = {"book.toml", _EXAMPLES}
READ_BY_THE_ENGINE = {"tables.toml", "glossary.toml", "names.toml"}
DATA_SUFFIXES = {".toml", ".json", ".csv", ".tsv", ".txt"}


@dataclass
class Needs:
    files: dict[str, bytes] = field(default_factory=dict)
    """Our modules and the books' data, by their paths in the archive."""
    stdlib: set[str] = field(default_factory=set)
    """What those files import from the standard library. Some of the names are attributes, not modules."""

    def take(self, package: str) -> dict[str, bytes]:
        """Remove and return the files of a package, for an archive of its own."""
        folder = package.replace(".", "/") + "/"
        return {name: self.files.pop(name) for name in list(self.files) if name.startswith(folder)}


def find_needs(books: list[str], project: Path, *, engine: bool = True) -> Needs:
    """Follow every import statement, including those inside functions, from the entry points and `books`.

    Without the `engine`, it follows those of the books alone, which is where a mistake can be.
    """
    needs = Needs()
    pending = [(name, "") for name in (*ENTRY_POINTS, *books, *(it + DECLARED for it in books))]
    for book in books:
        pending += [(name, "") for name in _add_data(book, needs)]
    seen: set[str] = set()
    while pending:
        name, importer = pending.pop()
        top = name.partition(".")[0]
        if name in seen or (top == "rules_py" and not engine and not name.startswith(BUILT_IN)):
            continue
        seen.add(name)
        if top in sys.stdlib_module_names:
            needs.stdlib.add(name)
            continue
        if top != "rules_py" and importer and not _is_local(top, project, books):
            # The engine reaches for other libraries only in Jupyter; a book's rules always run in the browser.
            if Path(importer).is_relative_to(Path(__file__).parents[2]):
                continue
            problem = f"imports {top}, but the browser has only the standard library and rules_py"
            raise BuildError(
                problem,
                file=importer,
                line=min(Source(Path(importer)).lines_of(rf"^ *(?:import|from) +{top}\b"), default=0),
            )
        spec = _spec(name)
        if spec is None:
            continue
        is_package = spec.submodule_search_locations is not None
        source = _source(spec)
        needs.files[name.replace(".", "/") + ("/__init__.py" if is_package else ".py")] = source
        if "." in name:
            pending.append((name.rpartition(".")[0], importer))
        pending += [(found, spec.origin or name) for found in _imports(source, spec.origin or name, spec.parent)]
    return needs


def examples_files(books: list[str]) -> dict[str, bytes]:
    """The books' examples by their paths: a notebook's calculators start from them."""
    specs = [spec for spec in map(_spec, books) if spec and spec.origin]
    found = {Path(*(it.parent or "").split("."), _EXAMPLES): Path(str(it.origin)).with_name(_EXAMPLES) for it in specs}
    return {name.as_posix(): file.read_bytes() for name, file in found.items() if file.is_file()}


def _spec(name: str) -> ModuleSpec | None:
    """None when the name is not a module's, as with the function in `from module import function`."""
    parent = name.rpartition(".")[0]
    try:
        # To find out, `find_spec` would run the module, and import all the libraries that it uses.
        if parent and getattr(_spec(parent), "submodule_search_locations", None) is None:
            return None
        return find_spec(name)
    except ModuleNotFoundError:
        return None


def _source(spec: ModuleSpec) -> bytes:
    """Asked of its loader, since a generated module has no file."""
    return spec.loader.get_data(spec.origin) if spec.origin and isinstance(spec.loader, SourceLoader) else b""


def _is_local(top: str, project: Path, books: list[str]) -> bool:
    return (
        (project / f"{top}.py").is_file()
        or (project / top).is_dir()
        or any(b.split(".")[0] == top.removesuffix(DECLARED) for b in books)
    )


def _add_data(book: str, needs: Needs) -> list[str]:
    """Add a book's data files, and name its modules, which it might import by name at run time."""
    spec = _spec(book)
    if spec is None or spec.origin is None:
        return []
    folder = Path(spec.origin).parent
    is_package = spec.submodule_search_locations is not None
    modules = []
    for file in sorted(folder.rglob("*") if is_package else folder.iterdir()):
        parts = [*filter(None, (spec.parent or "").split(".")), *file.relative_to(folder).parts]
        # Beside a lone module lie the author's other files, which are not for publishing unless it names them.
        is_own = is_package or file.name in READ_BY_THE_ENGINE or file.name.encode() in _source(spec)
        if is_own and file.suffix in DATA_SUFFIXES and file.name not in READ_BY_THE_BUILD_ONLY:
            needs.files["/".join(parts)] = file.read_bytes()
        elif is_package and file.suffix == ".py" and file.stem != "__init__":
            modules.append(".".join(parts).removesuffix(".py"))
    return modules


@cache
def _imports(source: bytes, file: str, package: str | None) -> list[str]:
    return list(_imported(ast.parse(source, file), package))


def _imported(node: ast.AST, package: str | None) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield module
        yield from (f"{module}.{alias.name}" for alias in node.names if alias.name != "*")
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        for child in node.orelse:
            yield from _imported(child, package)
    else:
        for part in ast.iter_child_nodes(node):
            if not isinstance(part, ast.expr):
                yield from _imported(part, package)
