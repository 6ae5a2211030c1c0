"""Lets Material move between pages without loading them afresh, at whatever address the site is served."""

import json

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files

from rules_py.site.build.cache import digest


def _changes(pages: list[str]) -> dict[str, str]:
    """What to replace in the pinned script, whose source map has it as `bundle.ts` and `integrations/instant`.

    There `$` is RxJS's `of`, `Q` `startWith`, `Ie` `skip`, `g` `filter`, `m` `map`, `b` `switchMap` and `ne`
    `distinctUntilKeyChanged`. `we()` is the present address, `t` the stream of addresses and `s` that of pages.
    """
    return {
        # It follows only the links in the sitemap, which needs SITE_URL and may arrive after a click.
        "qi=kt(Or.base)": f"qi=$(new Set({json.dumps(pages)}.map(e=>new URL(e,Or.base).href)))",
        # If a page fails it goes to the address that it has already pushed, which with a fragment loads nothing.
        "ve(()=>(st(a,!0),y))": "ve(()=>(location.reload(),y))",
        # It does not know the first page's address, so a link within that page fetches and replaces it.
        't.pipe(ne("pathname"),': 't.pipe(Q(we()),ne("pathname"),Ie(1),',
        # It scrolls to a fragment only from the second page on, and does so even to a page that is being left.
        's.pipe(b(()=>t),ne("hash"))': 's.pipe(m(we),Q(we()),b(p=>t.pipe(g(a=>a.pathname===p.pathname),ne("hash"))))',
    }


def add_navigation(files: Files, config: MkDocsConfig) -> str:
    """Write the list of pages into Material's script, and return the address of the changed script."""
    (stock,) = (it for it in files.javascript_files() if it.src_uri.startswith("assets/javascripts/bundle."))
    script = stock.content_string
    for old, new in _changes(sorted(it.url for it in files.documentation_pages())).items():
        if script.count(old) != 1:
            raise PluginError("This is not the version of mkdocs-material that rules-py pins: install rules-py again.")
        script = script.replace(old, new)
    files.remove(stock)
    # Browsers keep it by its name.
    changed = File.generated(config, f"assets/javascripts/bundle.{digest(script.encode())}.min.js", content=script)
    files.append(changed)
    return changed.url
