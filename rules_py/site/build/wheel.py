"""A wheel of this package as it is installed, since no index has one. It needs no extra."""

import base64
import csv
import hashlib
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from rules_py.site.build.errors import BuildError

_PACKAGE = Path(__file__).parents[2]
_WHEEL = b"Wheel-Version: 1.0\nGenerator: rules-py\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_wheel(folder: Path, books: Mapping[str, bytes] = {}, *, version: str = "") -> Path:
    """Write the engine, with its command and extras, into `folder`. The same files always give the same bytes.

    Its only books are the files in `books`, by their paths. `version` replaces the package's own.
    """
    try:
        installed = distribution("rules-py")
    except PackageNotFoundError:
        raise BuildError(
            'rules-py is not installed: in its folder, type pip install ".[site]"',
            'rules-py がインストールされていません。そのフォルダで pip install ".[site]" と入力してください',
        ) from None
    version = version or installed.version
    info = f"rules_py-{version}.dist-info"
    about = {it: installed.read_text(it) or "" for it in ("METADATA", "entry_points.txt", "licenses/LICENSE")}
    about["METADATA"] = re.sub(r"(?m)^Version: .*", f"Version: {version}", about["METADATA"], count=1)
    files = {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in _engine(_PACKAGE)} | {**books}
    files = dict(sorted(files.items()))
    files |= {f"{info}/{name}": text.encode() for name, text in about.items()} | {f"{info}/WHEEL": _WHEEL}
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD")

    folder.mkdir(parents=True, exist_ok=True)
    wheel = folder / f"rules_py-{version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


def _engine(folder: Path) -> Iterator[Path]:
    """The package's files, less the five books and their pages."""
    for path in folder.iterdir():
        if path.name.startswith(".") or path.name in ("__pycache__", "node_modules"):
            continue
        if path.is_file():
            yield path
        elif folder != _PACKAGE / "books" and path != _PACKAGE / "site" / "rulebook":
            yield from _engine(path)


def _record(files: Mapping[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow((name, f"sha256={digest}", len(content)))
    rows.writerow((own_name, "", ""))
    return text.getvalue().encode()
