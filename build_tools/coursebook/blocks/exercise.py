"""The `python mode="exercise"` block. Its solution must pass the checks, and its starter fail."""

import ast
import textwrap
from dataclasses import dataclass

from coursebook.blocks.cell import convert_section_error, omit_stdlib
from coursebook.blocks.cell_html import render_cell_frame
from coursebook.blocks.context import BlockContext, RenderedBlock
from coursebook.blocks.fragments import render_fragment
from coursebook.blocks.ids import choose_id, compute_digest, get_explicit_id
from coursebook.blocks.listing import highlight_python
from coursebook.blocks.options import validate_attributes
from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import BuildError, format_suggestion
from coursebook.core.teachers_excerpt import Excerpt
from coursebook.core.text_patterns import EXERCISE_MARKER
from coursebook.executor.protocol import (
    CodeSection,
    Dependencies,
    ExerciseRequest,
    ExerciseResponse,
)
from coursebook.markdown_extensions.fences import FencedBlock
from pysim.kit import Html, _, el
from pysim.kit.execution.exercises import CHECK_FILENAME

_SECTION_NAMES = ("hint", "solution", "check")


@dataclass
class Exercise:
    starter: CodeSection
    hints: list[CodeSection]
    solution: CodeSection
    check: CodeSection


def _create_section(lines: list[str], marker_line: int) -> CodeSection:
    """Return `lines`, which follow `marker_line`, without leading and trailing blank lines."""
    blank_count = next((index for index, text in enumerate(lines) if text.strip()), 0)
    return {"code": "\n".join(lines[blank_count:]).rstrip(), "line": marker_line + blank_count}


def _parse_exercise(chapter: Chapter, block: FencedBlock) -> Exercise:
    raw_sections: list[tuple[str, int, list[str]]] = [("starter", block.line, [])]
    for line, text in enumerate(block.text.split("\n"), block.line + 1):
        if not (marker := EXERCISE_MARKER.fullmatch(text)):
            raw_sections[-1][2].append(text)
            continue
        name = marker[1].lower()
        if name not in _SECTION_NAMES:
            hint = format_suggestion(name, _SECTION_NAMES)
            raise chapter.make_error(line, f'an exercise has no "{name}"', hint)
        if name != "hint" and any(name == section[0] for section in raw_sections):
            raise chapter.make_error(line, f"this exercise has a second {name}", "delete this line")
        raw_sections.append((name, line, []))
    named_sections = [(name, _create_section(lines, line)) for name, line, lines in raw_sections]
    sections = dict(named_sections)
    for name in ("check", "solution"):
        if name not in sections or not sections[name]["code"]:
            hint = f'add a line "# --- {name}", and the {name} below it'
            raise chapter.make_error(block.line, f"this exercise has no {name}", hint)
    hints = [section for name, section in named_sections if name == "hint"]
    return Exercise(sections["starter"], hints, sections["solution"], sections["check"])


def _run_exercise(
    context: BlockContext, exercise: Exercise, solution_imports: CodeSection
) -> ExerciseResponse:
    """Run the checks. The dependencies cover the starter, the checks and `solution_imports`."""
    request: ExerciseRequest = {
        "operation": "exercise",
        **context.language_fields,
        "chapter_path": context.chapter.path,
        "sections": [exercise.starter, solution_imports, exercise.check],
        "starter": exercise.starter["code"],
        "solution": exercise.solution["code"],
        "check": exercise.check["code"],
    }
    response = context.services.executor.execute_request(request)
    if response["status"] == "error":
        raise convert_section_error(context.chapter, request, response["error"])
    return response


def _verify_exercise(context: BlockContext, block: FencedBlock, exercise: Exercise) -> Dependencies:
    """Return the dependencies. Raise BuildError unless only the solution passes the checks."""
    response = _run_exercise(context, exercise, exercise.solution)
    if error := response["solution_error"]:
        section = exercise.check if error["file"] == CHECK_FILENAME else exercise.solution
        raise context.chapter.make_error(
            section["line"] + error["line"],
            f"the solution fails its checks: {error['cause']}",
            "correct one of them; the solution runs by itself",
        )
    if not response["starter_error"]:
        raise context.chapter.make_error(
            block.line,
            "the starter code already passes the checks",
            "add a check that only a real answer passes",
        )
    return response["dependencies"]


def _extract_shared_imports(exercise: Exercise) -> CodeSection:
    """Return the solution's imports that the starter has too. The starter may not parse."""
    nodes = ast.walk(ast.parse(exercise.solution["code"]))
    imports = (ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    starter_lines = {
        line.partition("#")[0].strip() for line in exercise.starter["code"].split("\n")
    }
    code = "\n".join(line for line in imports if line in starter_lines)
    return {"code": code, "line": exercise.solution["line"]}


def _exclude_solution_files(
    context: BlockContext, exercise: Exercise, dependencies: Dependencies
) -> tuple[Dependencies, list[Excerpt]]:
    """Return `dependencies` without the files that only the solution uses, and those files."""
    response = _run_exercise(context, exercise, _extract_shared_imports(exercise))
    public_paths = {
        path for item in (*context.dependencies, response["dependencies"]) for path in item["files"]
    }
    excerpts = [
        Excerpt(path, 1, text, is_in_page=False)
        for path, text in dependencies["files"].items()
        if path not in public_paths
    ]
    # A student's answer needs the solution's packages too.
    return {**response["dependencies"], "packages": dependencies["packages"]}, excerpts


def _uncomment_hint(chapter: Chapter, hint: CodeSection) -> str:
    lines = hint["code"].split("\n")
    for line, text in enumerate(lines, hint["line"] + 1):
        if text.strip() and not text.startswith("#"):
            message = "a hint is written in comments"
            raise chapter.make_error(line, message, "start this line with #")
    return textwrap.dedent("\n".join(text[1:] for text in lines))


def _render_help(chapter: Chapter, block: FencedBlock, exercise: Exercise) -> list[Html]:
    """Return the hints and the solution. They occur nowhere else in the page or its payload."""
    sections = []
    for number, hint in enumerate(exercise.hints, 1):
        title = _("Hint {number}", number=number) if len(exercise.hints) > 1 else _("Show a hint")
        text = el("div", render_fragment(chapter, block, _uncomment_hint(chapter, hint)))
        sections.append(el("details", el("summary", title), text, class_="cb-help cb-hint"))
    code = el("div", highlight_python(exercise.solution["code"]), class_="highlight")
    summary = el("summary", _("Show a solution"))
    return [*sections, el("details", summary, code, class_="cb-help cb-solution")]


def render_exercise(context: BlockContext, block: FencedBlock) -> RenderedBlock:
    chapter, is_student_copy = context.chapter, context.chapter.book.is_student_copy
    validate_attributes(chapter, block, ["id", "title"])
    exercise = _parse_exercise(chapter, block)
    code, check = exercise.starter["code"], exercise.check["code"]
    default_id = f"exercise-{compute_digest(code)}"
    exercise_id = choose_id(context, block.line, get_explicit_id(block), default_id)
    try:
        dependencies = _verify_exercise(context, block, exercise)
    except BuildError as error:
        return RenderedBlock(id=exercise_id, diagnostics=error.diagnostics)
    excerpts: list[Excerpt] = []
    if is_student_copy:
        dependencies, excerpts = _exclude_solution_files(context, exercise, dependencies)
    title = render_fragment(chapter, block, block.attributes.get("title") or _("Your turn"))
    sections = [] if is_student_copy else _render_help(chapter, block, exercise)
    frame = render_cell_frame(exercise_id, title, code, is_exercise=True, help_sections=sections)
    return RenderedBlock(
        html=frame.markup,
        id=exercise_id,
        dependencies=[omit_stdlib(dependencies)],
        task={
            "id": exercise_id,
            "kind": "exercise",
            "code": code,
            "check": check,
            "version": compute_digest(check),
        },
        teachers_excerpts=excerpts,
    )
