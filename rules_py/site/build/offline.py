"""What makes a built site installable, and readable with no network."""

import base64
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules_py.site.build.edition import Edition
from rules_py.site.build.npm import APP

ICON_SIZES = (192, 512)
PAPER = "#faf7f0"
KEPT_ONCE_USED = ("*.ipynb", "*.whl", "404.html", "preview*.png", "sitemap.xml*")
KEPT_FOR_THE_LAB = ("python_stdlib.zip", "pyodide-*/stock-*", "rulebook/lab-*")
"""Kept once used, and all of them from then on once the reader has edited or run a cell."""


def write_manifest(out: Path, edition: Edition, settings: Mapping[str, Any]) -> None:
    """Write one language's web app manifest into `out`, beside its first page. `settings` are MkDocs's."""
    manifest = {
        "name": settings["site_name"],
        "description": settings.get("site_description", ""),
        "lang": edition.lang,
        # Browsers know an installed site by this address, less its fragment.
        "start_url": "./#resume",
        "scope": edition.up or "./",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size in ICON_SIZES
            for purpose in ("any", "maskable")
        ],
    }
    (out / "manifest.webmanifest").write_text(json.dumps(manifest, ensure_ascii=False), "utf-8")


def write_service_worker(site: Path, folders: Mapping[str, str], shared: str) -> None:
    """Write sw.js, which lists every other file of the finished `site` with its hash.

    `folders` gives each language's folder, and `shared` the one that they all use.
    """
    worker = site / "sw.js"
    files = {}
    for file in sorted(site.rglob("*")):
        if not file.is_file() or file == worker or file.name.startswith("."):
            continue
        path = file.relative_to(site).as_posix()
        if any(map(file.match, KEPT_ONCE_USED)):
            group = "used"
        elif any(map(file.match, KEPT_FOR_THE_LAB)):
            group = "lab"
        elif path.startswith(f"{shared}/"):
            group = "shared"
        else:
            group = max((len(folder), lang) for lang, folder in folders.items() if path.startswith(folder))[1]
        address = path.removesuffix(file.name) if file.name == "index.html" else path
        files[address] = [group, base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()]
    source = (APP / "runtime/service-worker.js").read_text("utf-8")
    worker.write_text(f"const FILES = new Map({json.dumps(list(files.items()))});\n{source}", "utf-8")
