"""Renders a widget in a given state to HTML. Both the build and the browser use this module."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar

from pysim.kit.components import fold
from pysim.kit.controls.base import ControlValueError, ControlView, JsonValue, State, Transition
from pysim.kit.definition import Widget
from pysim.kit.figure_urls import replace_paths
from pysim.kit.i18n import _
from pysim.kit.markup import Attribute, Child, Html, el, join

# Not compiled here, because the browser never uses them. `el` escapes every quotation mark in text
# and in values, so only attributes match. The first also matches a `pick` inside an SVG.
_PICK_PATTERN = (
    r' (?:type="button"|role="button" tabindex="0") name="([^"]*)" value="([^"]*)"'
    r'(?: data-log="(\w+)")?'
)
_STEADY_TEXT_PATTERN = r'(?s) data-room="([^"]*)">(.*?)</span><i></i>'


class RenderResult:
    """The HTML of one render, and the facts about it that the build needs. Not public API.

    The properties read the final markup instead of recording calls to `pick` and `steady`, because
    a widget may cache an element, create it at import time, or create it and not return it.
    """

    def __init__(self, html: Html, *, is_empty: bool) -> None:
        self.html = html
        self.is_empty = is_empty  # whether the widget's function returned no content

    @property
    def has_controls(self) -> bool:
        """Whether the HTML has an element that changes the state."""
        return ' name="' in self.html.markup

    @property
    def pick_targets(self) -> list[tuple[str, str, str]]:
        """The name, value and action log (or "") of each `pick` button, in document order."""
        from html import unescape  # deferred: it is not in the core

        matches = re.findall(_PICK_PATTERN, self.html.markup)
        return [(name, unescape(value), log) for name, value, log in matches]

    @property
    def steady_texts(self) -> list[tuple[str, str]]:
        """The name and plain text of each `steady` or `verdict` element, in document order."""
        from html import unescape  # deferred: it is not in the core

        matches = re.findall(_STEADY_TEXT_PATTERN, self.html.markup)
        return [(name, unescape(re.sub("<[^>]*>", "", markup))) for name, markup in matches]

    @property
    def url_paths(self) -> list[str]:
        """The path of each relative URL, in document order."""
        paths: list[str] = []

        def record_path(path: str) -> str:
            paths.append(path)
            return path

        replace_paths(self.html.markup, record_path)
        return paths


class Figure:
    """An instance of a widget, with an id, initial values and a selection of visible controls."""

    def __init__(
        self,
        widget: Widget,
        id: str = "figure",
        start: State | None = None,
        shown: Sequence[str] | None = None,
    ) -> None:
        self.widget, self.id = widget, id
        self.initial_values: dict[str, JsonValue] = {}
        self.state_keys: list[str] = []
        self.control_views: dict[str, ControlView] = {}
        for name, control in widget.controls.items():
            self.initial_values |= control.get_initial_values(name)
            self.state_keys += control.get_state_keys(name)
        _validate_names(start or {}, list(self.initial_values))
        self.initial_values |= start or {}
        for name, control in widget.controls.items():
            self.control_views |= control.get_views(name, self.initial_values)
        selected_names = widget.shown if shown is None else shown
        self.visible_controls = list(
            self.control_views if selected_names is None else selected_names
        )
        _validate_names(self.visible_controls, list(self.control_views))

    def parse_arguments(self, state: State) -> dict[str, object]:
        """Parse `state`, the differences from the initial values, into the widget's arguments."""
        _validate_names(state, self.state_keys)
        return {
            name: control.parse_argument(name, self.initial_values, state)
            for name, control in self.widget.controls.items()
        }

    def render(self, state: State) -> Html:
        """Return the controls and the output for `state`."""
        return join(*self._render_sections(state))

    def render_result(self, state: State) -> RenderResult:
        """Render as `render` does, and return the HTML with its structure. Not public API."""
        panel, output = self._render_sections(state)
        is_empty = output.markup == "<div data-output></div>"
        return RenderResult(join(panel, output), is_empty=is_empty)

    def _render_sections(self, state: State) -> tuple[Html | None, Html]:
        """Return the panel of the controls that the widget did not `place`, and the output."""
        arguments = self.parse_arguments(state)
        context = RenderContext(self, state)
        token = _current_context.set(context)
        try:
            output = el("div", self.widget.view(**arguments), data_output=True)
        finally:
            _current_context.reset(token)
        panel_names = [
            name
            for name in self.visible_controls
            if name not in context.placed_names and not self.control_views[name].inline
        ]
        return context.render_panel(panel_names), output

    def iterate_transitions(self) -> Iterator[Transition]:
        """Yield each transition that one gesture on a visible control makes from the start."""
        for name, control in self.widget.controls.items():
            for transition in control.list_transitions(name, self.initial_values):
                if transition.view_name in self.visible_controls:
                    yield transition


def _validate_names(names: Iterable[str], valid_names: list[str]) -> None:
    """Raise ControlValueError for the first of `names` that is not in `valid_names`."""
    for name in names:
        if name not in valid_names:
            message = _("There is no control “{given}”.", given=str(name)[:80])
            error = ControlValueError(message, invalid_value=name, valid_names=valid_names)
            error.key = name
            raise error


class RenderContext:
    """The mutable state of one render."""

    def __init__(self, figure: Figure, state: State) -> None:
        self.figure, self.state = figure, state
        self.placed_names: set[str] = set()
        self.unique_id_count = 0

    def render_panel(self, names: Sequence[str], disabled: bool = False) -> Html | None:
        """Render the controls `names`, grouped by fold in the order of first occurrence."""
        controls_by_fold: dict[str | None, list[Html]] = {}
        for name in names:
            view = self.figure.control_views[name]
            control = view.render(self.figure.id, self.state, disabled)
            controls_by_fold.setdefault(view.fold, []).append(control)
        groups = [
            fold(_(title), el("div", controls, class_="cb-controls")) if title else controls
            for title, controls in controls_by_fold.items()
        ]
        return el("div", groups, class_="cb-controls") if names else None


# None while a widget is called from Python, outside any figure.
_current_context: ContextVar[RenderContext | None] = ContextVar("render_context", default=None)


def place(*names: str, disabled: bool = False) -> Html | None:
    """Render the controls `names` at this position in the output, instead of above it."""
    context = _current_context.get()
    if context is None:
        return None
    _validate_names(names, list(context.figure.control_views))
    context.placed_names.update(names)
    return context.render_panel(
        [name for name in names if name in context.figure.visible_controls], disabled
    )


def is_shown(name: str) -> bool:
    """Return whether the control `name` is visible. A chapter may show only some controls."""
    context = _current_context.get()
    return context is None or name in context.figure.visible_controls


def pick(name: str, value: str, /, *children: Child, **attributes: Attribute) -> Html:
    """Render a button that sets the choice `name` to `value`, or logs the action `name`."""
    context = _current_context.get()
    widget = context.figure.widget if context else None
    if context:
        _validate_names([name], [*context.figure.control_views, *context.figure.state_keys])
    log = widget.log if widget and name not in widget.controls else None
    return el("button", children, type="button", name=name, value=value, data_log=log, **attributes)


def unique_id() -> str:
    """Return an id that is unique on the page, for an SVG pattern or marker."""
    context = _current_context.get()
    if context is None:
        return "figure--0"
    context.unique_id_count += 1
    return f"{context.figure.id}--{context.unique_id_count}"
