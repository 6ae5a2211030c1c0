"""Lets Material move between pages without loading them afresh, at whatever address the site is served."""

from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files

from rules_py.site.build.cache import digest

PAGES = "pages.xml"
# Material follows only the links in the sitemap, whose addresses are absolute. Our list is relative to the language.
_CHANGES = {'"sitemap.xml"': f'"{PAGES}"', "new URL(n.textContent)": "new URL(n.textContent,t)"}


def add_navigation(files: Files, config: MkDocsConfig) -> str:
    """List the pages, have Material's script read that list, and return the address of the changed script."""
    listed = "".join(f"<url><loc>{escape(it.url)}</loc></url>" for it in files.documentation_pages())
    files.append(File.generated(config, PAGES, content=f"<urlset>{listed}</urlset>"))
    (stock,) = (it for it in files.javascript_files() if it.src_uri.startswith("assets/javascripts/bundle."))
    script = stock.content_string
    for old, new in _CHANGES.items():
        if script.count(old) != 1:
            raise PluginError("This is not the version of mkdocs-material that rules-py pins: install rules-py again.")
        script = script.replace(old, new)
    files.remove(stock)
    # Browsers keep it by its name.
    changed = File.generated(config, f"assets/javascripts/bundle.{digest(script.encode())}.min.js", content=script)
    files.append(changed)
    return changed.url
