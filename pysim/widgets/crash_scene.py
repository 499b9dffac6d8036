"""Two cars meeting on a road, seen from above. One unit of the drawing is ten centimetres."""

from pysim.kit import Html, _, el

SPEED_MPH = 30
# crash_scene.css has the cars meet after 1.5 seconds.
APPROACH_DISTANCE = round(SPEED_MPH * 4.4704 * 1.5)


def _render_car(hue: str, transform: str) -> Html:
    """Render a car 4.5 metres long, facing right, with its front at the origin."""
    shape = (
        el("rect", x=-45, y=-9, width=45, height=18, rx=5),
        el("path", d="M-19-7l6-1q2 8 0 16l-6-1zM-34-6l-5-1v14l5-1z", class_="crash-window"),
    )
    outlines = [
        el("rect", x=-45 - APPROACH_DISTANCE * third // 3, y=-9, width=45, height=18, rx=5)
        for third in (1, 2, 3)
    ]
    return el(
        "g",
        el("g", outlines, class_="crash-earlier"),
        el("g", shape, class_="crash-car"),
        transform=transform,
        class_=f"cb-{hue}",
    )


def crash_scene(plays: int) -> Html:
    """Render the cars: at their start if `plays` is 0, otherwise animated up to the collision."""
    # An animation starts again only when its name changes.
    animation_class = "crash-waiting" if not plays else "crash-odd" if plays % 2 else "crash-even"
    trees = [(-205, -46), (-150, 47), (-88, -48), (70, 48), (128, -45), (196, 46)]
    drawing = el(
        "svg",
        el("rect", x=-250, y=-30, width=500, height=60, class_="crash-road"),
        el("path", d="M-250-30h500M-250 30h500", class_="crash-line"),
        el("path", d="M-250 0h500", class_="crash-line", stroke_dasharray="20 28"),
        (el("circle", cx=x, cy=y, r=11, class_="crash-tree") for x, y in trees),
        _render_car("blue", "translate(0 5)"),
        _render_car("orange", "rotate(180) translate(0 5)"),
        viewBox="-250 -62 500 124",
        role="img",
        aria_label=_(
            "Two cars, 40 metres apart, drive towards each other and meet in 1.5 seconds."
        ),
    )
    caption = el("p", _("The outlines are half a second apart."), class_="cb-note crash-earlier")
    return el(
        "div",
        drawing,
        caption,
        class_=f"crash-scene {animation_class}",
        style=f"--run-up:-{APPROACH_DISTANCE}px",
    )
