"""The `@widget` decorator, for a function whose parameter defaults are controls."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, get_args

from pysim.kit.controls.actions import Actions
from pysim.kit.controls.base import Control, Field
from pysim.kit.markup import Child

Basis = Literal["computed", "published", "measured", "illustrative"]
# The `name` attributes of the buttons that every figure has.
RESERVED_NAMES = frozenset({"undo", "reset", "share", "retry", "edit"})


class Widget:
    """A view function with its controls and metadata. `widget` describes the arguments."""

    def __init__(
        self,
        view: Callable[..., Child],
        title: str,
        basis: Basis,
        source: str,
        shown: Sequence[str] | None,
    ) -> None:
        if basis not in get_args(Basis):
            raise ValueError(f'basis is one of {", ".join(get_args(Basis))}, not "{basis}"')
        self.view, self.title, self.basis = view, title, basis
        self.source, self.shown = source, shown
        self.name = view.__name__.replace("_", "-")
        self.controls = _get_declared_controls(view)
        log_names = [
            name for name, control in self.controls.items() if isinstance(control, Actions)
        ]
        if len(log_names) > 1:
            raise ValueError("a widget has at most one actions() log")
        self.log = log_names[0] if log_names else None
        _validate_control_names(self.controls)

    def __call__(self, **arguments: Any) -> Child:
        """Call the view function. An omitted argument defaults to its control's initial value."""
        initial_arguments = {
            name: control.parse_argument(name, control.get_initial_values(name), {})
            for name, control in self.controls.items()
        }
        return self.view(**initial_arguments | arguments)


def _get_declared_controls(view: Callable[..., Child]) -> dict[str, Control]:
    """Return the default of each parameter of `view`. Raise TypeError if one is not a control."""
    # Importing inspect, for its signature(), would increase every page's startup time.
    code = view.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    positional = reversed(names[: code.co_argcount])
    defaults = dict(zip(positional, reversed(view.__defaults__ or ()), strict=False))
    defaults |= view.__kwdefaults__ or {}
    for name in names:
        default = defaults.get(name)
        if isinstance(default, Field) and not isinstance(default, Control):
            raise TypeError(f'"{name}" is an action: declare it as log=actions({name}=…)')
        if not isinstance(default, Control):
            raise TypeError(
                f'parameter "{name}" needs a control as its default, '
                f'such as {name}=slider("Label", 1, 10)'
            )
    return {name: defaults[name] for name in names}


def _validate_control_names(controls: dict[str, Control]) -> None:
    """Raise ValueError if the name of a control or an action is reserved or duplicated."""
    names = list(controls)
    for control in controls.values():
        if isinstance(control, Actions):
            names += control.fields
    for name in names:
        if name in RESERVED_NAMES:
            raise ValueError(f'"{name}" is the name of one of the figure\'s own buttons')
        if names.count(name) > 1:
            raise ValueError(f'two controls are called "{name}"')


def widget(
    title: str,
    *,
    basis: Basis = "computed",
    source: str = "",
    controls: Sequence[str] | None = None,
) -> Callable[[Callable[..., Child]], Widget]:
    """Return a decorator that converts a view function to a `Widget`.

    Args:
        title: The figure's default title.
        basis: How the figure's numbers were obtained. Displayed with the figure.
        source: Where the numbers come from. Displayed with the figure.
        controls: The names of the controls to render. The default is all of them.
    """
    if not isinstance(title, str):
        raise TypeError('@widget needs a title, as in @widget("Square")')
    return lambda view: Widget(view, title, basis, source, controls)
