"""The steps from source files to finished pages."""

import posixpath
from contextlib import AbstractContextManager
from pathlib import Path
from urllib.parse import quote

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs.utils.templates import TemplateContext

from coursebook.blocks.page import render_page_blocks
from coursebook.blocks.registry import FENCE_LANGUAGES
from coursebook.core.chapter import Chapter
from coursebook.core.edition import Edition
from coursebook.core.rendered_page import RenderedPage
from coursebook.core.site_layout import ASSET_DIRECTORY
from coursebook.markdown_extensions.config import configure_extensions, get_snippet_directories
from coursebook.markdown_extensions.expansion import ExpansionExtension, report_macro_error
from coursebook.markdown_extensions.fences import BlockCollector
from coursebook.markdown_extensions.math import render_math
from coursebook.markdown_extensions.student_copy import StudentCopyExtension
from coursebook.markdown_extensions.url_validation import report_invalid_urls
from coursebook.mkdocs_plugin import edition_files, theme
from coursebook.mkdocs_plugin.context import BuildContext
from coursebook.mkdocs_plugin.nav_order import sort_navigation_numerically
from coursebook.mkdocs_plugin.patches.blog_excerpts import rewrite_excerpts
from coursebook.mkdocs_plugin.patches.navigation_cache import NavigationCache
from coursebook.mkdocs_plugin.patches.pages import replace_file_content
from coursebook.mkdocs_plugin.patches.templates import remove_worker_shim, replace_version_selector
from coursebook.mkdocs_plugin.source_files import find_name_collisions, read_chapter
from coursebook.output.book_index import embed_book_index
from coursebook.output.head_tags import insert_page_tags
from coursebook.output.search_index import write_search_index
from coursebook.output.service_worker import insert_offline_controls
from coursebook.student_copy.page_filter import PageFilter
from pysim.kit import _, el


class PagePipeline:
    """Processes the pages of one MkDocs build. `edition` is None for the root build.

    The public methods are called in the order of their definition.
    """

    def __init__(
        self, context: BuildContext, config: MkDocsConfig, edition: Edition | None
    ) -> None:
        book = context.book
        self._context, self._book, self._edition = context, book, edition
        self._language = edition.language if edition else config.theme.get("language", "en")
        self._root_url = "../" if edition else ""  # relative to this build's output directory
        # These three are keyed by source path.
        self._chapters: dict[str, Chapter] = {}
        self._rendered_pages: dict[str, RenderedPage] = {}
        self._fallback_editions: dict[str, Edition] = {}
        self._collector = BlockCollector()
        self._navigation_cache = NavigationCache()
        with self._use_language():
            theme.apply_theme(config, self._root_url + ASSET_DIRECTORY, book.config_source)
            configure_extensions(
                config.markdown_extensions,
                config.mdx_configs,
                str(config.theme.get("language")),
                self._collector.get_custom_fences(FENCE_LANGUAGES),
            )
        self._filter: PageFilter | None = None
        if book.is_student_copy:
            directories = get_snippet_directories(config.mdx_configs)
            self._filter = PageFilter(book, context.site.content_record, directories, config.nav)
            extension = StudentCopyExtension(self._filter.filter_expanded)
            config.markdown_extensions.append(extension)  # type: ignore[arg-type]
        config.markdown_extensions.append(ExpansionExtension(self._collector))  # type: ignore[arg-type]

    def _use_language(self) -> AbstractContextManager[None]:
        return self._context.catalogs.use_language(self._language)

    def select_files(self, files: Files, config: MkDocsConfig) -> Files:
        """Return the files that this build outputs, including fallbacks from other editions."""
        book, edition = self._book, self._edition
        book.diagnostics.extend(find_name_collisions(book, files))
        if book.editions and not edition:
            return edition_files.select_shared_files(files, config, book.editions)
        if edition:
            if not edition.is_companion:
                self._fallback_editions = edition_files.add_fallback_files(
                    files, config, book.editions
                )
            edition_files.apply_docs_relative_paths(files, config)
        sort_navigation_numerically(files, config)
        return edition_files.remove_unused_files(files, config)

    def read_source(self, page: Page) -> None:
        book, file = self._book, page.file
        self._navigation_cache.clear()
        fallback_edition = self._fallback_editions.get(file.src_uri)
        self._chapters[file.src_uri] = chapter = Chapter(
            book,
            path=book.get_relative_path(file.abs_src_path or file.src_uri),
            key=file.src_uri,
            # A fallback page's figures may read data that this edition does not have yet.
            language=fallback_edition.language if fallback_edition else self._language,
            source=read_chapter(book, file),
            edition_directory_name=self._edition.directory_name if self._edition else "",
            is_fallback=fallback_edition is not None,
        )
        if self._filter:
            with self._use_language():
                replace_file_content(file, self._filter.filter_source(chapter, file.content_string))
            page.edit_url = None  # the source has the solutions
        self._collector.begin_page(chapter.source)

    def filter_markdown(self, markdown: str, page: Page) -> str:
        """Return `markdown`, without teachers' content if this is a student copy."""
        if not self._filter:
            return markdown
        chapter = self._chapters[page.file.src_uri]
        with self._use_language():
            return self._filter.filter_markdown(chapter, markdown, page.meta)

    def check_macros(self, expanded_markdown: str, page: Page) -> None:
        """Report an error of the macros plugin. `page.markdown` is still the unexpanded text."""
        chapter = self._chapters[page.file.src_uri]
        report_macro_error(chapter, page.markdown or "", expanded_markdown)

    def render_article(self, html: str, page: Page) -> str:
        """Return `html`, the converted Markdown, with its blocks and formulas rendered."""
        file, site = page.file, self._context.site
        chapter, collector = self._chapters[file.src_uri], self._collector
        anchors = set(page.present_anchor_ids or ())
        rendered = self._rendered_pages[chapter.key] = render_page_blocks(
            self._context.services,
            chapter,
            collector.find_page_blocks(html),
            collector.blocks,
            anchors,
            page_url=file.url,
            has_directory_urls=file.use_directory_urls,
        )
        block_html = dict(rendered.block_html)
        if self._filter:
            public_html = (
                markup
                for index, markup in block_html.items()
                if collector.blocks[index].kind != "python:exercise"
            )
            self._filter.record_blocks(rendered, public_html)
        page.present_anchor_ids = anchors.union(rendered.block_lines)  # blocks are targets too
        html = render_math(chapter, collector.replace_placeholders(html, block_html))
        if "<cb-math class" in html:
            site.assets_used.add("katex.css")
        site.assets_used |= rendered.asset_names
        report_invalid_urls(chapter, html)

        def get_source_url(source_path: str) -> str:
            url = File(source_path, None, "", file.use_directory_urls).url
            return get_relative_url(
                url, posixpath.join(quote(chapter.edition_directory_name), file.url)
            )

        html = site.links.add_page(html, chapter, file.dest_uri, get_source_url)
        with self._use_language():
            if chapter.is_fallback:
                html = theme.add_fallback_notice(html, self._fallback_editions[chapter.key])
            if rendered.has_payload:
                html = theme.render_present_button() + html + rendered.render_payload()
        return html

    def prepare_templates(
        self, env: jinja2.Environment, config: MkDocsConfig, files: Files
    ) -> None:
        self._navigation_cache.install(env)
        with self._use_language():
            theme.configure_partials(env, config, self._book.editions, self._edition)
        pages = {file.src_uri: file.page for file in files.documentation_pages()}
        embed_book_index(self._rendered_pages, pages, self._edition)
        if self._edition:
            self._context.edition_files[self._edition.directory_name] = files

    def render_excerpts(self, context: TemplateContext, page: Page) -> None:
        """Render each blog excerpt's formulas, and replace its blocks with a link to the post."""

        def render_excerpt(html: str, post: Page) -> str:
            href = get_relative_url(post.url, page.url)
            link = el("p", el("a", _("Open the post to use this interactive part."), href=href))
            links = dict.fromkeys(self._collector.find_page_blocks(html), link.markup)
            html = self._collector.replace_placeholders(html, links)
            return render_math(self._chapters[post.file.src_uri], html)

        with self._use_language():
            rewrite_excerpts(context, page, render_excerpt)

    def finish_template(self, html: str, config: MkDocsConfig) -> str:
        """Post-process the output of any template, including static ones such as 404.html."""
        has_versions = self._edition and config.extra.get("version")
        return replace_version_selector(html) if has_versions else html

    def finish_page(self, html: str, page: Page, config: MkDocsConfig) -> str:
        """Return the theme's `html` with the head tags and the footer controls."""
        root_url = get_relative_url("", page.url).rstrip("/") + "/" + self._root_url
        html = remove_worker_shim(self.finish_template(html, config))
        rendered = self._rendered_pages[page.file.src_uri]
        language = self._edition.html_language if self._edition else None
        with self._use_language():
            html = insert_page_tags(html, root_url + ASSET_DIRECTORY, rendered, language)
            return insert_offline_controls(html, root_url, self._book.has_service_worker)

    def finish_build(self, config: MkDocsConfig) -> None:
        if theme.uses_builtin_search(config):
            write_search_index(Path(config.site_dir))
        if self._edition:
            self._context.site.pages += self._rendered_pages.values()
