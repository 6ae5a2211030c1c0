"""The MkDocs plugin. It only connects MkDocs's events to the modules of `pages`."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink
from mkdocs.utils.templates import TemplateContext

from rules_py.app.calculator.html.text import text_element
from rules_py.app.house_rules.html.control import follower_element
from rules_py.core import Text
from rules_py.site.build.declared import HEADING_ID
from rules_py.site.build.edition import Edition
from rules_py.site.pages import previews, walkthroughs
from rules_py.site.pages.book_embeds import bar_embed, stray_html
from rules_py.site.pages.contents import UNREAD, Contents
from rules_py.site.pages.declarations import with_embeds
from rules_py.site.pages.dice import mark_dice
from rules_py.site.pages.fragments import THEME
from rules_py.site.pages.gathered import gather
from rules_py.site.pages.house import PAGE, add_house_rules, own_search, whose_html
from rules_py.site.pages.lab import add_lab
from rules_py.site.pages.links import dead_links
from rules_py.site.pages.moved import lead_on
from rules_py.site.pages.navigation import add_navigation
from rules_py.site.pages.phrases import mark_phrases
from rules_py.site.pages.progress import add_progress
from rules_py.site.pages.search import searchable
from rules_py.site.pages.site_book import read_site_book
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.subjects import subjects_json
from rules_py.site.pages.syntax import Syntax
from rules_py.site.pages.templates import hasten
from rules_py.site.pages.tree import parse
from rules_py.site.pages.whole_book import add_whole_book
from rules_py.site.pages.words import LANGUAGES, words


class RulebookPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Builds one language of a rulebook, described by the `Edition` in `config.extra["edition"]`."""

    @event_priority(50)
    def on_config(self, config: MkDocsConfig) -> None:
        if "edition" not in config.extra:
            raise PluginError("Build a rulebook with `rules-py build` or `rules-py serve`, not with mkdocs itself.")
        self._edition: Edition = config.extra["edition"]
        self._site_pages: dict[str, SitePage] = {}
        self._syntax = Syntax()
        config.markdown_extensions.append(self._syntax)  # type: ignore[arg-type]
        config.mdx_configs["toc"] |= {
            "slugify": HEADING_ID,
            "permalink_title": words(self._edition.lang)["link_to_section"],
        }
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(THEME))
        hasten(config.theme)
        walkthroughs.mount(self._edition, config)

    @event_priority(-50)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        library = self._edition.library
        if not files.get_file_from_path("index.md"):
            files.append(File.generated(config, "index.md", content=f"# {config.site_name}\n\n::: books\n"))
        site_books = [read_site_book(library.book(book_id), self._edition.mistakes.add) for book_id in library.ids]
        self._contents = Contents(self._edition, site_books, files, config)
        self._lab = add_lab(files, config, self._edition.lang)
        for site_book in () if self._edition.preview else (None, *site_books):
            files.append(File.generated(config, previews.picture_name(site_book), content=previews.picture(site_book)))
        self._material_script = add_navigation(files, config)
        for file in files.css_files():
            # In a layer, Material's rules yield to ours whatever their specificity.
            if file.src_uri.startswith("assets/stylesheets/main."):
                file.content_string = f"@layer material{{{file.content_string}\n}}".replace('@charset "UTF-8";', "")

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        site_page = self._syntax.site_page = self._site_pages[page.file.src_uri] = SitePage(
            self._edition, self._contents, page
        )
        with site_page.noting():
            return (
                walkthroughs.as_markdown(markdown, site_page)
                if site_page.is_notebook
                else with_embeds(markdown, site_page)
            )
        return UNREAD

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self._syntax.finish(html)
        site_page = self._site_pages[page.file.src_uri]
        if not site_page.tree.css_matches("h1"):
            problem = Text(
                "the page has no title; start it with '# Title'", "題名がありません。1行目に「# 題名」と書いてください"
            )
            self._edition.mistakes.add(site_page.mistake(problem, 1))
            site_page.tree = parse(f"<h1></h1>{site_page.tree.inner_html}")
            page.toc.items.append(AnchorLink("", "", 1))
        if site_page.is_notebook:
            walkthroughs.add_heading_parts(site_page)
        bar = bar_embed(site_page, "") if _needs_bar(site_page) else ""
        site_page.add_under_title(bar + stray_html(site_page))

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        for site_folder in self._contents.books:
            book = [self._site_pages[file.src_uri] for file in site_folder.pages.values()]
            for step in (lead_on, gather, add_whole_book, add_progress, _add_live_parts, add_house_rules):
                for site_page in book:
                    step(site_page, book)
        for site_page in self._site_pages.values():
            if self._edition.lang == "ja":
                mark_phrases(site_page.tree)
            site_page.page.content = site_page.tree.inner_html
            # MkDocs checks links against the anchors that Markdown made, which leaves out those of embeds.
            site_page.page.present_anchor_ids = {it.id or "" for it in site_page.tree.css("[id]")}
        if not self._edition.partial:
            for fault in dead_links(self._site_pages.values(), files):
                self._edition.mistakes.warn(fault)
        env.globals.update(
            edition=self._edition,
            say=words(self._edition.lang),
            languages=LANGUAGES,
            lab=self._lab,
            material_script=self._material_script,
            previews=previews,
            phrased=_phrased,
            whose=whose_html,
            own_search=own_search,
        )

    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        context["site_page"] = self._site_pages[page.file.src_uri]  # type: ignore[typeddict-unknown-key]

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        Path(config.site_dir, "answers.json").write_text(subjects_json(self._site_pages.values()), encoding="utf-8")
        Path(config.site_dir, "search.json").write_text(searchable(self._site_pages.values()), encoding="utf-8")


@cache
def _phrased(html: str) -> str:
    """A piece of the theme, with its phrases marked as a page's are."""
    tree = parse(f'<span class="rb-phrased">{html}</span>')
    mark_phrases(tree)
    return tree.inner_html or ""


def _needs_bar(site_page: SitePage) -> bool:
    """Whether a page of a book has the choice of save and the switches, unless it has no use for them or its own."""
    if not site_page.site_book or site_page.embedded("play", "scene", "create", "whole-book"):
        return False
    if site_page.is_notebook:  # What its cells draw follows no save or switch.
        return site_page.tree.css_matches("[data-example], [data-when], .rb-own")
    return site_page.name not in ("glossary", "notes", PAGE) or site_page.tree.css_matches("[data-spec], [data-when]")


def _add_live_parts(site_page: SitePage, _: Sequence[SitePage]) -> None:
    """Add the elements that speak to Python for the page's dice and figures, and have it follow the settings."""
    tree, book = site_page.tree, site_page.book
    if not site_page.is_notebook:  # A walk-through's dice have been rolled already: they are the story's.
        mark_dice(tree)
    if tree.css_matches(".rb-dice, .rb-own"):
        site_page.add_at_end(text_element(site_page.frame(book, "text"), book.id))
    if tree.css_matches("[data-follows], [data-under]"):
        site_page.add_at_end(follower_element(site_page.frame(book, "follower"), book))
