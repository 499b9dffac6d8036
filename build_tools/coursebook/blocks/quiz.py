"""The `quiz` block: single choice, multiple choice or numeric, optionally as a prediction."""

import math
from string import ascii_uppercase
from typing import NamedTuple

from coursebook.blocks.context import BlockContext, RenderedBlock
from coursebook.blocks.figure_html import render_button, render_header
from coursebook.blocks.fragments import render_fragment
from coursebook.blocks.ids import choose_id, compute_digest
from coursebook.blocks.options import BlockOptions, validate_attributes
from coursebook.blocks.payload import Task
from coursebook.core.diagnostics import format_suggestion
from coursebook.markdown_extensions.fences import FencedBlock
from pysim.kit import Child, Html, _, el

_COMMON_KEYS = ["id", "question", "reveals"]
_CHOICE_KEYS = ["text", "right", "why"]
_PROSE_KEYS = ["question", "text", "why", "unit"]


class _QuizBody(NamedTuple):
    kind: str  # "single", "multiple" or "numeric"
    inputs: Child
    answers: Child
    # A saved answer is valid while the repr() of this is unchanged, so keep its types and order.
    answer_key: object


def _render_prose(options: BlockOptions, key: str) -> Html:
    return render_fragment(options.chapter, options.block, options.get_text(key))


def _is_correct(choice: BlockOptions) -> bool:
    value = choice.get_text("right").lower() or "false"
    if value not in ("true", "false", "yes", "no"):
        node = choice.value_nodes["right"]
        raise choice.make_error(node, '"right" is true or false', "write: right: true")
    return value in ("true", "yes")


def _parse_choices(options: BlockOptions) -> list[BlockOptions]:
    choices = [options.parse_mapping(node) for node in options.get_sequence("options")]
    for choice in choices:
        for key in choice.value_nodes.keys() - _CHOICE_KEYS:
            hint = format_suggestion(key, _CHOICE_KEYS)
            if not choice.get_text(key):  # in {text: a, b}, YAML reads "b" as a key with no value
                hint = 'put "quotes" round text that has a comma in it'
            raise choice.make_error(choice.key_nodes[key], f'an option has no "{key}"', hint)
        for key in ("text", "why"):
            if not choice.get_text(key):
                message = f'this option has no "{key}"'
                raise choice.make_error(choice.node, message, f'add: {key}: "…"')
    line = options.get_line("options")
    if not 2 <= len(choices) <= len(ascii_uppercase):
        raise options.chapter.make_error(line, "a quiz has from 2 to 26 options")
    if not any(map(_is_correct, choices)):
        raise options.chapter.make_error(line, "this quiz has no right option", "add: right: true")
    return choices


def _render_choice_body(quiz_id: str, options: BlockOptions) -> _QuizBody:
    choices = _parse_choices(options)
    is_multiple = sum(map(_is_correct, choices)) > 1
    input_type = "checkbox" if is_multiple else "radio"
    inputs, answers = [], []
    for letter, choice in zip(ascii_uppercase, choices, strict=False):
        is_correct = _is_correct(choice)
        field = el("input", type=input_type, name=quiz_id, value=letter)
        marker = el("span", letter, class_="cb-letter", translate="no")
        text = el("div", _render_prose(choice, "text"), class_="cb-option-text")
        inputs.append(el("div", el("label", field, marker, text), class_="cb-option"))
        verdict = el("b", _("A right answer.") if is_correct else _("Not this one."))
        explanation = el("div", verdict, " ", _render_prose(choice, "why"), class_="cb-why")
        answers.append(el("div", marker, explanation, data_right=is_correct, class_="cb-answer"))
    prompt = el("div", _("Choose all that apply."), class_="cb-label") if is_multiple else None
    return _QuizBody(
        kind="multiple" if is_multiple else "single",
        inputs=[prompt, inputs],
        answers=answers,
        answer_key=[(choice.get_text("text"), _is_correct(choice)) for choice in choices],
    )


def _parse_number(options: BlockOptions, key: str, *, allow_negative: bool) -> float:
    """Return the finite number under `key`, or 0 if it is absent."""
    try:
        number = float(options.get_text(key) or 0)
    except ValueError:
        number = math.nan
    if not math.isfinite(number) or (number < 0 and not allow_negative):
        raise options.make_error(
            options.value_nodes[key],
            f'"{key}" takes a number' + ("" if allow_negative else " that is not negative"),
            "write digits alone, such as 1024 or 0.5",
        )
    return number


def _render_numeric_body(quiz_id: str, options: BlockOptions) -> _QuizBody:
    unit = options.get_text("unit")
    answer = _parse_number(options, "answer", allow_negative=True)
    field = el(
        "input",
        type="text",
        name=quiz_id,
        inputmode="decimal" if answer >= 0 else None,  # a phone's number pad has no minus sign
        autocomplete="off",
        data_answer=answer,
        data_tolerance=_parse_number(options, "tolerance", allow_negative=False),
        data_unit=unit or None,
    )
    verdict = _("The answer is {answer}.", answer=f"{options.get_text('answer')} {unit}".strip())
    explanation = el("div", el("b", verdict), " ", _render_prose(options, "why"), class_="cb-why")
    return _QuizBody(
        kind="numeric",
        inputs=el("label", el("span", _("Your answer")), field, unit, class_="cb-guess"),
        answers=el("div", explanation, data_right=True, class_="cb-answer"),
        answer_key=(options.get_text("answer"), options.get_text("tolerance")),
    )


def _get_revealed_id(context: BlockContext, options: BlockOptions) -> str:
    """Return the validated id of the figure that the quiz reveals, or "" if there is none."""
    figure_id, line = options.get_text("reveals"), options.get_line("reveals")
    if not figure_id:
        return ""
    blocks = context.rendered_blocks
    figure_ids = [block.id for block in blocks if block.prerendered_states]
    has_failed = any(block.id == figure_id and not block.html for block in blocks)
    if figure_id not in figure_ids and not has_failed:
        hint = format_suggestion(figure_id, figure_ids)
        raise context.chapter.make_error(line, f'there is no figure "{figure_id}" here', hint)
    if any(block.task and block.task.get("reveals") == figure_id for block in blocks):
        message = f'another quiz reveals "{figure_id}"'
        raise context.chapter.make_error(line, message, "delete this line")
    return figure_id


def _validate_quiz_keys(options: BlockOptions) -> None:
    if "answer" in options and "options" not in options:
        valid_keys = [*_COMMON_KEYS, "answer", "tolerance", "unit", "why"]
        options.validate_keys(valid_keys, required_keys=["question", "answer", "why"])
        return
    options.validate_keys([*_COMMON_KEYS, "options"], required_keys=["question"])
    if "options" not in options:
        hint = "add options: or answer:"
        raise options.chapter.make_error(options.block.line, "this quiz has no answer", hint)


def _render_quiz_frame(quiz_id: str, question: Html, body: _QuizBody, revealed_id: str) -> Html:
    question_id = f"{quiz_id}--question"
    submit_label = _("Make my guess") if revealed_id else _("Check")
    buttons = [
        el("button", submit_label, name="check", class_="cb-primary"),
        render_button("skip", _("Skip")) if revealed_id else None,
        render_button("reset", _("Try again"), hidden=True),
    ]
    form = el(
        "form",
        el("div", question, id=question_id, class_="cb-question"),
        el("div", body.inputs, role="group", aria_labelledby=question_id, class_="cb-choices"),
        el("div", buttons, el("div", role="status", class_="cb-result"), class_="cb-actions"),
        method="dialog",  # so that submitting does not navigate
    )
    summary = el("summary", _("Show the answer"))
    answers = el("details", summary, body.answers, class_="cb-help cb-answers")
    header = render_header(quiz_id, _("Predict") if revealed_id else _("Question"))
    return el(
        "div",
        el("cb-frame", header, form, answers, data_search_exclude=True),
        id=quiz_id,
        data_quiz=body.kind,
        data_reveals=revealed_id or None,
        class_="cb-figure cb-quiz",
    )


def render_quiz(context: BlockContext, block: FencedBlock) -> RenderedBlock:
    validate_attributes(context.chapter, block, [])
    options = BlockOptions(context.chapter, block, prose_keys=_PROSE_KEYS)
    _validate_quiz_keys(options)
    default_id = f"quiz-{compute_digest(options.get_text('question'))}"
    quiz_id = choose_id(context, options.get_line("id"), options.get_text("id"), default_id)
    revealed_id = _get_revealed_id(context, options)
    render_body = _render_choice_body if "options" in options else _render_numeric_body
    body = render_body(quiz_id, options)
    version = compute_digest(repr(body.answer_key))
    task: Task = (
        {"kind": "guess", "reveals": revealed_id, "id": quiz_id, "version": version}
        if revealed_id
        else {"kind": "quiz", "id": quiz_id, "version": version}
    )
    frame = _render_quiz_frame(quiz_id, _render_prose(options, "question"), body, revealed_id)
    return RenderedBlock(frame.markup, id=quiz_id, task=task)
