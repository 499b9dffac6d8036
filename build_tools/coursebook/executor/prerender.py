"""Renders figures that share a state: initially, and after each likely first transition."""

import contextlib
import importlib
import io
import itertools
import json
import sys
import types
import zlib
from collections.abc import Iterator
from pathlib import Path

from coursebook.executor import protocol
from coursebook.executor.context import ExecutionContext
from coursebook.executor.dependencies import DependencyCollector, align_to_chapter
from coursebook.executor.error_reports import AuthorCodeError, get_location
from coursebook.executor.reserved_space import build_reserved_space_style, sample_distant_states
from coursebook.executor.usage_hints import find_missing_return
from pysim.kit import Figure, Widget, _
from pysim.kit.controls.base import ControlValueError, State
from pysim.kit.figure import RenderResult
from pysim.kit.i18n import read_catalog, use_language

# A slider has many steps. They are prerendered until they add this much compressed HTML to a group.
SLIDER_BUDGET_BYTES = 5000


class _FigurePrerenderer:
    """The rendered states of one figure. The constructor renders the initial state."""

    def __init__(self, figure: Figure, index: int, context: ExecutionContext) -> None:
        self.figure, self.index, self.context = figure, index, context
        self.initial_result = figure.render_result({})
        self.renders: dict[str, tuple[State, RenderResult]] = {"{}": ({}, self.initial_result)}
        self.reserved_space_style = ""
        self.is_deterministic = True
        self._compressor = zlib.compressobj()

    def _select_state(self, group_state: State) -> State:
        return {key: value for key, value in group_state.items() if key in self.figure.state_keys}

    def add_state(self, group_state: State) -> RenderResult | None:
        """Render and store this figure's part of `group_state`, unless it is stored or rejected."""
        state = self._select_state(group_state)
        if (key := json.dumps(state)) in self.renders:
            return None
        self.context.begin_step(figure_index=self.index, state=state)
        try:
            result = self.figure.render_result(state)
        except ControlValueError:
            return None  # the worker reports it if the reader gets there
        self.renders[key] = state, result
        return result

    def measure_compressed_size(self, result: RenderResult) -> int:
        """Return the bytes that `result` adds to the compressed results measured before it."""
        compressed = self._compressor.compress(result.html.markup.encode())
        return len(compressed + self._compressor.flush(zlib.Z_SYNC_FLUSH))

    def list_pick_states(self) -> Iterator[State]:
        """Yield the state that each `pick` button of the initial output leads to."""
        for name, value, log in self.initial_result.pick_targets:
            if log:
                yield {log: [[name, value]]}
            elif isinstance(self.figure.initial_values.get(name), str):
                yield {name: value}

    def reserve_space(self, group_states: list[State]) -> None:
        def iterate_new_states() -> Iterator[State]:
            seen_states = [state for state, _result in self.renders.values()]
            for state in map(self._select_state, group_states):
                if state not in seen_states:
                    seen_states.append(state)
                    self.context.begin_step(figure_index=self.index, state=state)
                    yield state

        results = [result for _state, result in self.renders.values()]
        self.reserved_space_style = build_reserved_space_style(
            self.figure, results, iterate_new_states()
        )

    def check_determinism(self) -> None:
        self.context.begin_step(figure_index=self.index)
        self.is_deterministic = self.figure.render({}).markup == self.initial_result.html.markup

    def serialize_figure(self) -> protocol.PrerenderedFigure:
        figure, widget, renders = self.figure, self.figure.widget, self.renders.values()
        defaults = Figure(widget).initial_values
        url_paths = (path for _state, result in renders for path in result.url_paths)
        return {
            "widget_name": widget.name,
            "title": _(widget.title),
            "basis": widget.basis,
            "source": _(widget.source),
            "log": widget.log,
            "initial_values": figure.initial_values,
            "overridden_values": {
                key: value for key, value in figure.initial_values.items() if value != defaults[key]
            },
            "visible_controls": figure.visible_controls,
            "state_keys": figure.state_keys,
            "has_controls": self.initial_result.has_controls,
            "states": [(state, result.html.markup) for state, result in renders],
            "url_paths": list(dict.fromkeys(url_paths)),
            "reserved_space_style": self.reserved_space_style,
            "is_deterministic": self.is_deterministic,
        }


def _load_widget(reference: protocol.WidgetReference, collector: DependencyCollector) -> Widget:
    module_name, root_directory = reference["module"], collector.context.root_directory
    if inline_source := reference.get("inline_source"):
        source = align_to_chapter(inline_source)
        filename = str(root_directory / inline_source["chapter_path"])
        collector.add_source(source, filename)
        collector.files[f"{module_name}.py"] = inline_source["code"]
        module = sys.modules[module_name] = types.ModuleType(module_name)
        module.__file__ = str(root_directory / f"{module_name}.py")
        exec(compile(source, filename, "exec"), vars(module))
    else:
        collector.add_widget_module(module_name)
        module = importlib.import_module(module_name)
    widget = getattr(module, reference["attribute"])
    if not isinstance(widget, Widget):
        raise AuthorCodeError(
            f'"{reference["attribute"]}" is not a widget', hint="put @widget(…) above all else"
        )
    return widget


def _reject_missing_return(widget: Widget, reference: protocol.WidgetReference) -> None:
    filename, inline_source = widget.view.__code__.co_filename, reference.get("inline_source")
    source = align_to_chapter(inline_source) if inline_source else Path(filename).read_bytes()
    if line := find_missing_return(source, reference["attribute"]):
        raise AuthorCodeError(
            "this widget returns nothing",
            hint="a figure shows what its function returns: end it with return …",
            location=get_location(filename, line),
        )


def create_figure(widget: Widget, request: protocol.FigureRequest, owner: Figure | None) -> Figure:
    """Create the requested figure. `owner` is the figure whose state it shares, if any.

    It takes the owner's initial values for the shared keys, and by default hides their controls.
    """
    initial_values, visible_controls = request["initial_values"], request["visible_controls"]
    figure = Figure(widget, request["id"], initial_values, visible_controls)
    if owner is None:
        return figure
    shared_keys = figure.initial_values.keys() & owner.initial_values.keys()
    for key in shared_keys & initial_values.keys():
        raise AuthorCodeError(
            f'"{key}" is shared with "{owner.id}"', hint="give its start there", state_key=key
        )
    initial_values = initial_values | {
        key: owner.initial_values[key] for key in sorted(shared_keys)
    }
    has_selection = visible_controls is not None or widget.shown is not None
    visible_controls = [
        name for name in figure.visible_controls if has_selection or name not in owner.control_views
    ]
    return Figure(widget, request["id"], initial_values, visible_controls)


def _prerender_transitions(group: list[_FigurePrerenderer]) -> None:
    """Add every discrete transition, then the sliders' in turn up to SLIDER_BUDGET_BYTES."""
    slider_states: dict[tuple[str, str], list[State]] = {}
    discrete_states: list[State] = []
    for member in group:
        for transition in member.figure.iterate_transitions():
            if transition.is_continuous:
                slider = member.figure.id, transition.view_name
                slider_states.setdefault(slider, []).append(transition.state)
            else:
                discrete_states.append(transition.state)
        discrete_states += member.list_pick_states()
    for state, member in itertools.product(discrete_states, group):
        member.add_state(state)
    for member in group:  # primes the compressor; the initial state is outside the budget
        member.measure_compressed_size(member.initial_result)
    used_bytes = 0
    for state in itertools.chain.from_iterable(itertools.zip_longest(*slider_states.values())):
        if state and used_bytes < SLIDER_BUDGET_BYTES:
            for member in group:
                if result := member.add_state(state):
                    used_bytes += member.measure_compressed_size(result)


def prerender_group(
    context: ExecutionContext, request: protocol.PrerenderRequest
) -> protocol.PrerenderResponse:
    collector = DependencyCollector(context)
    group: list[_FigurePrerenderer] = []
    with use_language(request["language"], read_catalog(request["catalog"])):
        for index, figure_request in enumerate(request["figures"]):
            context.begin_step(figure_index=index)
            widget = _load_widget(figure_request, collector)
            figure = create_figure(widget, figure_request, group[0].figure if group else None)
            group.append(_FigurePrerenderer(figure, index, context))
            if group[-1].initial_result.is_empty:
                _reject_missing_return(widget, figure_request)
        if not request["is_draft"]:
            # The author sees the print() output of the initial render only.
            with contextlib.redirect_stdout(io.StringIO()):
                _prerender_transitions(group)
                distant_states = list(sample_distant_states([member.figure for member in group]))
                for member in group:
                    member.reserve_space(distant_states)
                for member in group:
                    member.check_determinism()
        context.begin_step()
        collector.add_data_files(
            [figure["module"] for figure in request["figures"] if figure.get("inline_source")]
        )
        figures = [member.serialize_figure() for member in group]
    return {
        "status": "ok",
        "figures": figures,
        "dependencies": collector.get_dependencies(),
        "is_draft": request["is_draft"],
        "file_digests": collector.file_digests,
    }
