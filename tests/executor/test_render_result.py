"""The structure that a render reports to the build."""

from pysim.kit import Figure, actions, button, choice, el, pick, steady, verdict, widget

IMPORT_TIME_VERDICT = verdict(el("b", "a"), " < b")


def test_render_result_lists_only_elements_in_output():
    @widget("Example")
    def example(mode=choice("Mode", ["a", "b&"]), log=actions(add=button("Add"))):
        pick("mode", "a", "discarded")
        return (
            IMPORT_TIME_VERDICT,
            steady("reply", "text"),
            pick("mode", "b&", "B"),
            el("svg", pick("add", "1", el("image", href="img/a.png"))),
        )

    figure = Figure(example)
    result = figure.render_result({})
    assert result.html.markup == figure.render({}).markup
    assert result.pick_targets == [("mode", "b&", ""), ("add", "1", "log")]
    assert result.steady_texts == [("verdict", "a < b"), ("reply", "text")]
    assert result.url_paths == ["img/a.png"]
    assert result.has_controls and not result.is_empty


def test_render_result_is_empty_when_widget_returns_none():
    result = Figure(widget("Empty")(lambda: None)).render_result({})
    assert result.is_empty and not result.has_controls


def test_render_result_has_no_controls_when_text_resembles_attribute():
    assert not Figure(widget("Text")(lambda: 'a name="b"')).render_result({}).has_controls
