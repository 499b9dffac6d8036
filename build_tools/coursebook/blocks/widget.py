"""The `widget` and `python mode="widget"` blocks."""

from collections.abc import Mapping
from dataclasses import replace

from coursebook.blocks.context import BlockContext, RenderedBlock
from coursebook.blocks.editable_files import list_editable_files
from coursebook.blocks.errors import convert_error_report
from coursebook.blocks.figure_html import render_figure_frame
from coursebook.blocks.figure_urls import build_url_map
from coursebook.blocks.fragments import render_fragment
from coursebook.blocks.ids import get_explicit_id
from coursebook.blocks.payload import FigureSpec, GroupSpec
from coursebook.blocks.widget_options import FigureOptions, parse_inline_widget, parse_widget_block
from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import BuildError, Severity, format_suggestion
from coursebook.core.text_patterns import is_written_in_chapter
from coursebook.executor import protocol
from coursebook.markdown_extensions.fences import FencedBlock
from pysim.kit import Html
from pysim.kit.figure_urls import UrlMap, resolve_urls

type _Figures = dict[int, FigureOptions]  # by block index
type _Results = dict[int, RenderedBlock]


def _parse_figures(
    context: BlockContext, blocks: Mapping[int, FencedBlock]
) -> tuple[_Figures, _Results]:
    """Return the options of the valid blocks, and the results of the invalid ones."""
    figures: _Figures = {}
    failures: _Results = {}
    inline_widgets: dict[str, protocol.WidgetReference] = {}
    for index, block in blocks.items():
        try:
            if block.kind == "widget":
                figures[index] = parse_widget_block(context, block, inline_widgets)
            else:
                figures[index] = parse_inline_widget(context, block)
        except BuildError as error:
            failures[index] = RenderedBlock(
                id=get_explicit_id(block), diagnostics=error.diagnostics
            )
            context = context.with_blocks(failures[index])
        else:
            inline_widgets |= figures[index].defined_widgets
            context = context.with_blocks(RenderedBlock(id=figures[index].id))
    return figures, failures


def _group_figures(chapter: Chapter, figures: _Figures) -> tuple[list[_Figures], _Results]:
    """Return the groups that share a state, owner first, and the results of ownerless figures."""
    groups = {
        figure.id: {index: figure} for index, figure in figures.items() if not figure.owner_id
    }
    failures: _Results = {}
    for index, figure in figures.items():
        if figure.owner_id in groups:
            groups[figure.owner_id][index] = figure
        elif figure.owner_id:
            diagnostic = chapter.make_diagnostic(
                figure.key_lines["share"],
                f'there is no figure "{figure.owner_id}" with a state of its own on this page',
                format_suggestion(figure.owner_id, groups),
            )
            failures[index] = RenderedBlock(id=figure.id, diagnostics=[diagnostic])
    return list(groups.values()), failures


def _prerender_group(
    context: BlockContext, group: list[FigureOptions]
) -> protocol.PrerenderResponse:
    request: protocol.PrerenderRequest = {
        "operation": "prerender",
        **context.language_fields,
        "figures": [figure.create_request() for figure in group],
        "is_draft": context.services.is_draft,
    }
    response = context.services.executor.execute_request(request)
    if response["status"] == "ok":
        return response
    report = response["error"]
    figure, state_key = group[report.get("figure_index", 0)], report.get("state_key", "")
    if state_key and not report.get("valid_names"):
        report.setdefault("hint", "give it a starting value that it can hold")
    line = figure.key_lines.get(state_key, figure.line)
    raise convert_error_report(context.chapter, line, report)


def _create_figure_spec(
    options: FigureOptions,
    figure: protocol.PrerenderedFigure,
    files: dict[str, str],
    url_map: UrlMap,
) -> FigureSpec:
    module, attribute = options.widget["module"], options.widget["attribute"]
    return {
        "figure": {
            "id": options.id,
            "module": module,
            "attribute": attribute,
            "start": figure["overridden_values"],
            "shown": figure["visible_controls"],
            "urls": url_map,
        },
        "keys": figure["state_keys"],
        "sources": {
            # The file name of an inline widget changes with its text, and a saved name must not.
            path: f"{attribute}.py" if is_written_in_chapter(path) else path
            for path in list_editable_files(module, attribute, files)
        },
    }


def _create_group_spec(
    group: _Figures,
    figures: list[protocol.PrerenderedFigure],
    files: dict[str, str],
    url_map: UrlMap,
) -> GroupSpec:
    return {
        # In reverse, so that the owner's values take precedence.
        "starts": {
            key: value
            for figure in reversed(figures)
            for key, value in figure["initial_values"].items()
        },
        "logs": sorted({figure["log"] for figure in figures if figure["log"]}),
        "figures": [
            _create_figure_spec(options, figure, files, url_map)
            for options, figure in zip(group.values(), figures, strict=True)
        ],
    }


def _render_figure(
    chapter: Chapter,
    block: FencedBlock,
    options: FigureOptions,
    figure: protocol.PrerenderedFigure,
    url_map: UrlMap,
) -> RenderedBlock:
    try:
        caption = render_fragment(chapter, block, options.caption) if options.caption else None
    except BuildError as error:
        return RenderedBlock(id=options.id, diagnostics=error.diagnostics)
    warnings = []
    if not figure["is_deterministic"]:
        diagnostic = chapter.make_diagnostic(
            options.line,
            "this figure gives different results for the same controls, so it will jump",
            "use random.Random(seed), and change no global or data inside the function",
        )
        warnings.append(replace(diagnostic, severity=Severity.WARNING))
    states = [(state, resolve_urls(markup, url_map)) for state, markup in figure["states"]]
    content = Html(dangerously_trusted=states[0][1])
    frame = render_figure_frame(options.id, figure, content, caption)
    return RenderedBlock(frame.markup, options.id, prerendered_states=states, diagnostics=warnings)


def render_widgets(context: BlockContext, blocks: Mapping[int, FencedBlock]) -> _Results:
    """Render all figures of a page. A group's owner has its dependencies, spec and errors."""
    figures, results = _parse_figures(context, blocks)
    groups, ownerless_results = _group_figures(context.chapter, figures)
    results |= ownerless_results
    prerendered_groups = []
    for group in groups:
        try:
            prerendered_groups.append((group, _prerender_group(context, list(group.values()))))
        except BuildError as error:
            results |= {index: RenderedBlock(id=figure.id) for index, figure in group.items()}
            owner_index = next(iter(group))
            results[owner_index] = replace(results[owner_index], diagnostics=error.diagnostics)
    url_paths = (
        path
        for _group, response in prerendered_groups
        for figure in response["figures"]
        for path in figure["url_paths"]
    )
    url_map = build_url_map(context, url_paths)
    files: dict[str, str] = {}
    for group, response in prerendered_groups:
        for (index, options), figure in zip(group.items(), response["figures"], strict=True):
            results[index] = _render_figure(
                context.chapter, blocks[index], options, figure, url_map
            )
        files |= response["dependencies"]["files"]
        owner_index = next(iter(group))
        results[owner_index] = replace(
            results[owner_index],
            dependencies=[response["dependencies"]],
            group=_create_group_spec(group, response["figures"], files, url_map),
        )
    return results
