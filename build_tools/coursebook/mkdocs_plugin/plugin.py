"""The MkDocs plugin. It only wires MkDocs's events to the modules that do the work."""

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from coursebook.mkdocs_plugin import escaping
from coursebook.mkdocs_plugin.config import (
    PluginConfig,
    apply_settings,
    disable_link_validation,
    get_site_settings,
    validate_language,
)
from coursebook.mkdocs_plugin.context import BuildContext
from coursebook.mkdocs_plugin.edit_links import add_edit_links
from coursebook.mkdocs_plugin.edition_builds import EditionBuild, RootBuild
from coursebook.mkdocs_plugin.log_capture import convert_build_errors
from coursebook.mkdocs_plugin.page_pipeline import PagePipeline
from coursebook.output.finalize import finalize_site


class CoursebookPlugin(BasePlugin[PluginConfig]):
    """With `editions:`, the root build renders no pages. It runs a nested build for each edition,
    which has another instance of this plugin.
    """

    context: BuildContext
    _edition_build: EditionBuild | None = None  # set in an edition's build
    _root_build: RootBuild | None = None  # set in the root build of a book with editions

    def get_context(self, config: MkDocsConfig) -> BuildContext:
        if not hasattr(self, "context"):
            self.context = BuildContext(config)
        return self.context

    @event_priority(140)  # after the group plugin has loaded its plugins, and before they run
    def _configure_edition_plugins(self, config: MkDocsConfig) -> None:
        if self._edition_build:
            self._edition_build.configure_plugins(config)

    @event_priority(100)  # before Material's search, whose error for this has no line number
    @convert_build_errors()
    def _validate_language(self, config: MkDocsConfig) -> None:
        validate_language(self.config, config, self.get_context(config).book.config_source)

    @convert_build_errors()
    def _configure_build(self, config: MkDocsConfig) -> None:
        context, link_levels = self.get_context(config), disable_link_validation(config)
        edition = self._edition_build.edition if self._edition_build else None
        if not edition:
            apply_settings(self.config, config, context, link_levels)
        self._pipeline = PagePipeline(context, config, edition)
        if self.config.edit_links:
            add_edit_links(config, context.book)

    @event_priority(-100)
    def _finish_config(self, config: MkDocsConfig) -> None:
        if self._edition_build:
            self._edition_build.restore_site_url(config)
        elif self.context.book.editions:
            self._root_build = RootBuild(self.context, config, self)

    on_config = CombinedEvent(
        _configure_edition_plugins, _validate_language, _configure_build, _finish_config
    )

    @convert_build_errors()
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        return self._pipeline.select_files(files, config)

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, **_: object) -> None:
        escaping.escape_navigation(nav)

    @event_priority(110)  # before the tags plugin, which renders page titles
    def _escape_titles(self, env: jinja2.Environment, /, *, files: Files, **_: object) -> None:
        escaping.escape_stripped_tags(env)
        escaping.escape_pages(files)

    @convert_build_errors()
    def _configure_templates(
        self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files
    ) -> None:
        self._pipeline.prepare_templates(env, config, files)

    on_env = CombinedEvent(_escape_titles, _configure_templates)

    @event_priority(100)
    @convert_build_errors()
    def on_pre_page(self, page: Page, /, **_: object) -> None:
        escaping.reset_derived_title(page)
        self._pipeline.read_source(page)

    @convert_build_errors()
    def _filter_markdown(self, markdown: str, /, *, page: Page, **_: object) -> str:
        return self._pipeline.filter_markdown(markdown, page)

    @event_priority(-10)  # after the macros plugin
    def _check_macros(self, markdown: str, /, *, page: Page, **_: object) -> None:
        self._pipeline.check_macros(markdown, page)

    on_page_markdown = CombinedEvent(_filter_markdown, _check_macros)

    @convert_build_errors()
    def on_page_content(self, html: str, /, *, page: Page, **_: object) -> str:
        return self._pipeline.render_article(html, page)

    @event_priority(100)  # before the search plugin, which reads the title as HTML
    def _escape_page_context(self, context: TemplateContext, /, *, page: Page, **_: object) -> None:
        escaping.escape_page(page)
        self.on_template_context(context)

    @event_priority(-110)  # after the blog plugin
    @convert_build_errors()
    def _render_excerpts(self, context: TemplateContext, /, *, page: Page, **_: object) -> None:
        self._pipeline.render_excerpts(context, page)

    on_page_context = CombinedEvent(_escape_page_context, _render_excerpts)

    def on_template_context(self, context: TemplateContext, /, **_: object) -> None:
        context["config"] = escaping.escape_config(context["config"])

    def on_post_template(self, output: str, /, *, config: MkDocsConfig, **_: object) -> str:
        return self._pipeline.finish_template(output, config)

    @event_priority(10)  # before minify, whatever the order in `plugins:`
    @convert_build_errors()
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self._pipeline.finish_page(output, page, config)

    @event_priority(-100)
    @convert_build_errors()
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._pipeline.finish_build(config)
        if self._edition_build:
            return
        if self._root_build:
            self._root_build.build_editions(self._attach_edition_build)
        self.context.services.close()
        finalize_site(self.context.site, get_site_settings(config))
        self.context.services.prune_cache()

    def _attach_edition_build(self, config: MkDocsConfig, edition_build: EditionBuild) -> None:
        """Pass the shared state to the instance of this plugin in an edition's `config`."""
        plugin = get_plugin(config)
        plugin.context, plugin._edition_build = self.context, edition_build

    def on_build_error(self, *, error: Exception) -> None:
        if hasattr(self, "context"):
            self.context.services.close()

    def on_serve(self, server: LiveReloadServer, /, **_: object) -> LiveReloadServer:
        for file in self.context.services.list_source_files():
            server.watch(str(file))
        return server


def get_plugin(config: MkDocsConfig) -> CoursebookPlugin:
    plugin = config.plugins["coursebook"]
    assert isinstance(plugin, CoursebookPlugin)
    return plugin
