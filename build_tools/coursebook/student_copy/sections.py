"""Finds the teachers' sections of a Markdown text, before any extension has parsed it.

A Markdown parser renders a malformed marker, and the body under it, as ordinary text. This scanner
accepts far more spellings, and reports an ambiguity wherever a section's audience or extent is
uncertain.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from coursebook.core.text_patterns import EXERCISE_MARKER
from coursebook.markdown_extensions.fences import Fence, find_fences
from coursebook.student_copy.audience import AUDIENCE_HINT, FRONT_MATTER, is_stray_declaration
from coursebook.student_copy.vocabulary import (
    Audience,
    classify_block,
    classify_element,
    has_marker_word,
    is_students_title,
    is_teachers_class,
    is_teachers_label,
)

_MALFORMED_EXERCISE_MARKER = re.compile(
    r"\s*(?:#+\s*[-–—=_*~]+|#{3,}|-{2,}|#+\s*(?=(?i:begin)\b))\s*(?P<label>[^\W_].*)"
)
# Indentation, quote markers, list markers and footnote labels.
_PREFIX = r"(?P<prefix>(?:[^\S\n]|[>\u200b\ufeff]|(?:[-*+:]|\d+[.)]|\[\^[^\]]+\]:)[^\S\n])*)"
_HEADER = re.compile(
    _PREFIX
    + r"""(?x: (?P<admonition> [?？!！]{2,} | [?!](?=[ ][a-zA-Z]+[ ]*(?:"|$)) )
        | (?P<tab> ={3,}[+!]*(?=[ ]*[^\s=]) )
        | (?P<delimiter> /{3,} | :{3,} )
        | (?P<alert> \[[ ]*! ) )(?P<rest>.*)"""
)
# A marker that is not at the start of a block, or is split by whitespace.
_MISPLACED_MARKER = re.compile(r"(?<![\w\\?!？！])(?:(?:[?!？！] ?){3,}\+?|\{%-?)\s*(?P<kind>\w+)")
_TITLE_START = re.compile(r"""["“”„«「『|\]]|(?<!\w)['‘]""")
_BLOCK_OPTION = re.compile(r"[\s>]*(?:type|attrs|class|:class):(.*)")
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_BLOCK_BOUNDARY = re.compile(r"\s*(?:#{1,6} |[?!=/:]{3}|</|\{%|\[\^[^\]]+\]:)")
_DEFINITION = re.compile(_PREFIX + r"?\[(?P<label>[^\]\n]+)\]:")
# The expansion may be on the next line.
_ABBREVIATION = re.compile(
    "(?m)^" + _PREFIX + r"(?P<definition>\*\[(?P<term>[^\]\n]+)\] ?:[^\S\n]*\n?.*)"
)
_CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`)[^\n]+?(?<!`)\1(?!`)")
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_START_TAG = re.compile(r"""<([a-zA-Z][\w-]*)((?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*)?)>""")
_CLASS_ATTRIBUTE = re.compile(
    r"""(?i)(?<![\w-])(?:class|(?:data-)?audience)\s*=\s*("[^"]*"|'[^']*'|“[^”]*”|\S+)"""
)
_SUMMARY = re.compile(r"(?is)(?:[\s>]|<!--.*?-->)*+<summary\b[^>]*>(.*?)</summary")
_ATTRIBUTE_LIST = re.compile(r"\{:?(?:[^{}\n]*\s)?\.[a-zA-Z][^{}\n]*\}")
_VOID_ELEMENTS = {"img", "input", "source", "embed", "br", "hr"}

_UNKNOWN_AUDIENCE = "cannot tell whether this block is for teachers only"
_TYPE_HINT = 'give it the type "solution" to remove it, or add the class "students" to keep it'
_ADMONITION_HINT = 'put the content in a "??? solution" block, indented by four spaces'


class Span(NamedTuple):
    """A half-open range of character offsets."""

    start: int
    end: int


class Ambiguity(NamedTuple):
    line: int
    message: str
    hint: str


@dataclass
class Sections:
    """The result of scanning `text`. `spans` are the teachers' sections to remove."""

    text: str
    spans: list[Span] = field(default_factory=list)
    # The build needs these to verify an exercise, so its renderer omits them instead.
    exercise_spans: list[Span] = field(default_factory=list)
    ambiguities: list[Ambiguity] = field(default_factory=list)
    # The line and the type of each admonition that is kept.
    public_blocks: list[tuple[int, str]] = field(default_factory=list)
    removed_block_count: int = 0

    def get_student_markdown(self) -> str:
        """Return `text` without the teachers' sections. Every line keeps its number."""
        return _erase_spans(self.text, self.spans)

    def get_public_text(self) -> str:
        """Return `text` without the teachers' sections and the exercises' hints and solutions."""
        return _erase_spans(self.text, self.spans + self.exercise_spans)

    def get_excerpts(self) -> list[tuple[int, str]]:
        """Return the first line number and the text of each teachers' section."""
        spans = _merge_spans(self.spans + self.exercise_spans)
        return [(self.text.count("\n", 0, start) + 1, self.text[start:end]) for start, end in spans]


def _merge_spans(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def _erase_spans(text: str, spans: Iterable[Span]) -> str:
    segments, offset = [], 0
    for start, end in _merge_spans(spans):
        prefix = text[text.rfind("\n", 0, start) + 1 : start]
        # Blank lines without their markers would split an enclosing quotation.
        quotes = re.match(r"(?:\s*>)*", prefix)
        assert quotes
        segments += [text[offset:start], f"\n{quotes[0]}" * text.count("\n", start, end)]
        offset = end
    return "".join(segments) + text[offset:]


def _mask_text(text: str) -> str:
    return re.sub(r"\S", "\0", text)


def _split_header(rest: str) -> tuple[str, str]:
    """Return the classes and the title of an admonition."""
    classes, *title = _TITLE_START.split(rest, maxsplit=1)
    return classes, "".join(title)


def _strip_quotes(line: str, depth: int) -> str | None:
    """Return `line` without its first `depth` quote markers, or None if it has fewer."""
    match = re.match(rf"(?:\s*> ?){{{depth}}}", line)
    return line[match.end() :] if match else None


def _expand_whitespace(line: str) -> str:
    return line.replace("\u3000", "  ").expandtabs(4)


class _Scanner:
    """Scans one text. In all methods, `index` is a zero-based line index."""

    def __init__(self, text: str) -> None:
        self.result = Sections(text)
        self.lines = text.split("\n")
        self.offsets = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.fences = {fence.line - 1: fence for fence in find_fences(text) if fence.is_closed}
        # `lines` with code masked, so that an example of a marker is not taken for one.
        self.prose = [_CODE_SPAN.sub(lambda span: _mask_text(span[0]), line) for line in self.lines]
        for index in self.fences:
            for body_index in range(index, self._find_fence_end(index) + 1):
                self.prose[body_index] = _mask_text(self.lines[body_index])

    def scan_text(self) -> Sections:
        self._scan_html()
        front_matter = FRONT_MATTER.match(self.result.text)
        body_start = front_matter[0].count("\n") if front_matter else 0
        for index, line in enumerate(self.prose):
            if self._is_removed(self.offsets[index + 1] - 1 - len(line.lstrip(" \t>"))):
                continue
            if index in self.fences:
                self._scan_fence(index, self.fences[index])
            elif header := _HEADER.match(line):
                self._scan_header(index, header)
            elif index >= body_start and is_stray_declaration(line):
                self._report_ambiguity(
                    index, '"audience" has no effect outside front matter', AUDIENCE_HINT
                )
            for attributes in _ATTRIBUTE_LIST.findall(line):
                classes = " ".join(re.findall(r"\.([\w-]+)", attributes))
                if classify_block(classes) is not Audience.STUDENTS and not header:
                    self._report_ambiguity(
                        index, "cannot tell what this class applies to", _ADMONITION_HINT
                    )
        self._scan_misplaced_markers()
        self._scan_definitions()
        self._scan_abbreviations()
        # An ambiguity inside a section that is removed has no effect.
        retained = self.result.get_student_markdown().split("\n")
        ambiguities = self.result.ambiguities
        ambiguities[:] = [
            ambiguity for ambiguity in ambiguities if retained[ambiguity.line - 1].strip(" \t>")
        ]
        return self.result

    def _report_ambiguity(self, index: int, message: str, hint: str) -> None:
        self.result.ambiguities.append(Ambiguity(index + 1, message, hint))

    def _is_removed(self, offset: int) -> bool:
        return any(start <= offset < end for start, end in self.result.spans)

    def _make_span(self, index: int, column: int, last_index: int) -> Span:
        return Span(self.offsets[index] + column, self.offsets[last_index + 1] - 1)

    def _find_fence_end(self, index: int) -> int:
        """Return the index of the line that closes the fence at `index`, or else `index`."""
        return index + len(self.fences[index].body) + 1 if index in self.fences else index

    def _scan_misplaced_markers(self) -> None:
        text = "\n".join(self.prose)
        reported_lines = {ambiguity.line for ambiguity in self.result.ambiguities}
        for marker in _MISPLACED_MARKER.finditer(text):
            is_teachers = classify_block(marker["kind"]) is Audience.TEACHERS
            if is_teachers and not self._is_removed(marker.start()):
                index = text.count("\n", 0, marker.start())
                if index + 1 not in reported_lines:
                    self._report_ambiguity(
                        index, "this marker does not start a block", _ADMONITION_HINT
                    )

    def _scan_header(self, index: int, header: re.Match[str]) -> None:
        classes, title = _split_header(header["rest"])
        # `header` has its code spans masked, but a marker word in one is still part of the title.
        rest = self.lines[index][header.start("rest") :]
        title = rest[len(rest) - len(title) :]
        if header["tab"]:
            if has_marker_word(rest) and not is_students_title(rest):
                hint = f'{_ADMONITION_HINT}, or add "for students" to the title to keep the tab'
                self._report_ambiguity(
                    index, "cannot tell whether this tab is for teachers only", hint
                )
            return
        audience = classify_block(classes, title)
        if header["delimiter"] and header["rest"].strip():
            audience = self._classify_delimited_block(index, classes, title)
        if audience is Audience.STUDENTS:
            if header["rest"].strip():
                self.result.public_blocks.append((index + 1, classes.strip(" +").casefold()))
            return
        if audience is Audience.AMBIGUOUS:
            self._report_ambiguity(index, _UNKNOWN_AUDIENCE, _TYPE_HINT)
            return
        prefix = header["prefix"]
        if header["delimiter"]:
            last_index = self._find_closing_delimiter(index, header["delimiter"])
        elif header["alert"]:
            last_index = self._find_quotation_end(index, prefix.count(">"))
            prefix = prefix.rpartition(">")[0]
        else:
            last_index = self._find_indented_end(index, prefix)
        if last_index is not None:
            self.result.spans.append(self._make_span(index, len(prefix), last_index))
            self.result.removed_block_count += 1

    def _classify_delimited_block(self, index: int, classes: str, title: str) -> Audience:
        options = []
        for line in self.prose[index + 1 : index + 6]:
            if not line.strip(" \t>"):
                break
            options += _BLOCK_OPTION.findall(line)
        options += [title] if classes.strip() == "html" else []
        for option in options:
            if classify_block(re.sub(r"^.*\bclass\b", "", option)) is Audience.TEACHERS:
                return Audience.TEACHERS
        return classify_block(" ".join([classes, *options]), title)

    def _find_closing_delimiter(self, index: int, delimiter: str) -> int | None:
        depth = 1
        for later_index in range(index + 1, len(self.lines)):
            header = _HEADER.match(self.prose[later_index])
            if header and header["delimiter"] == delimiter:
                depth += 1 if header["rest"].strip() else -1
                if not depth:
                    return later_index
        self._report_ambiguity(
            index, "this teachers' block is never closed", f'end it with "{delimiter}"'
        )
        return None

    def _find_quotation_end(self, index: int, depth: int) -> int | None:
        last_index = index
        while depth and last_index + 1 < len(self.lines):
            line = self.lines[last_index + 1]
            if _strip_quotes(line, depth) is None:
                content = line.lstrip(" \t>")
                is_new_block = _LIST_ITEM.match(content) or _BLOCK_BOUNDARY.match(content)
                if not content or is_new_block:
                    break
            last_index += 1
        if last_index == index:
            self._report_ambiguity(
                index, "this teachers' alert has no body", 'start each line with ">"'
            )
            return None
        return last_index

    def _find_indented_end(self, index: int, prefix: str) -> int | None:
        depth = prefix.count(">")
        column = len(re.sub(r"^.*> ?|[\u200b\ufeff]", "", _expand_whitespace(prefix)))
        last_index = later_index = index
        while (later_index := later_index + 1) < len(self.lines):
            line = _expand_whitespace(self.lines[later_index])
            if not line.replace(">", "").strip():
                continue
            content = _strip_quotes(line, depth)
            indent = len(content) - len(content.lstrip()) if content is not None else -1
            if indent > column:
                last_index = later_index = self._find_fence_end(later_index)
                continue
            content = line.lstrip(" >")
            is_next_item = indent < column and _LIST_ITEM.match(content)
            is_separated = last_index > index and later_index > last_index + 1
            if not (is_separated or is_next_item or _BLOCK_BOUNDARY.match(content)):
                message = (
                    f"cannot tell whether line {later_index + 1} belongs to this teachers' block"
                )
                hint = "indent the block's body by four spaces, and put a blank line after it"
                self._report_ambiguity(index, message, hint)
                return None
            break
        return last_index

    def _scan_fence(self, index: int, fence: Fence) -> None:
        opening = self.lines[index].expandtabs(4)
        column = len(re.split("```|~~~", opening)[0])
        # The language, a MyST directive, or the classes and title in an attribute list.
        classes = " ".join(re.findall(r"(?:^\{?|\.)([\w-]+)", re.sub('".*"', "", fence.info)))
        title = "".join(re.findall(r'\btitle="([^"]*)"', fence.info))
        title = "" if "mode" in fence.info or is_students_title(title) else title
        if classes != "sol" and classify_block(classes, title) is not Audience.STUDENTS:
            hint = f'{_ADMONITION_HINT}, or add "for students" to its title to keep it'
            self._report_ambiguity(index, _UNKNOWN_AUDIENCE, hint)
        # A fence that lacks its closing line extends to the end of the next fence.
        next_opening = re.compile(re.escape(re.split(r"(?<=[`~])(?![`~])", opening)[0]) + r"\w")
        if any(map(next_opening.match, fence.body)) and find_sections("\n".join(fence.body)).spans:
            message = "this code block is never closed, so it would show the solution below it"
            self._report_ambiguity(index, message, "add its closing fence")
        if re.match(r"(?i)\W*py", fence.info):
            self._scan_python(index, fence, column)

    def _scan_python(self, index: int, fence: Fence, column: int) -> None:
        is_exercise = re.search(r"""\bmode\s*=\s*["']?exercise""", fence.info)
        is_hidden = False
        for body_index, line in enumerate(fence.body, index + 1):
            code = re.sub(rf"^[ >]{{0,{column}}}", "", line.expandtabs(4))
            malformed = _MALFORMED_EXERCISE_MARKER.fullmatch(code)
            if is_exercise and (marker := EXERCISE_MARKER.fullmatch(code)):
                is_hidden = marker[1].lower() != "check"
            elif is_hidden:
                self.result.exercise_spans.append(Span(*self.offsets[body_index : body_index + 2]))
            elif malformed and is_teachers_label(malformed["label"]):
                message = "this line does not start a hint or solution, so students would see it"
                hint = (
                    'write "# --- hint" or "# --- solution", unindented, in a mode="exercise" block'
                )
                self._report_ambiguity(body_index, message, hint)

    def _scan_html(self) -> None:
        text = "\n".join(self.prose)
        for comment in _COMMENT.finditer(text):
            content = self.result.text[comment.start(1) : comment.end(1)]
            if is_stray_declaration(content) or not has_marker_word(content):
                continue
            if not re.search(r"[\d:：\n]", content.strip()) and _is_delimiter_comment(content):
                index = text.count("\n", 0, comment.start())
                self._report_ambiguity(
                    index, "a comment does not hide the text after it", _ADMONITION_HINT
                )
            elif comment[0].endswith("-->"):
                self.result.spans.append(Span(*comment.span()))
        for tag in _START_TAG.finditer(text):
            if not self._is_removed(tag.start()):
                self._scan_element(text, tag)

    def _scan_element(self, text: str, tag: re.Match[str]) -> None:
        name, index = tag[1].lower(), text.count("\n", 0, tag.start())
        summary = _SUMMARY.match(text, tag.end())
        markup = self.result.text[summary.start(1) : summary.end(1)] if summary else ""
        # A tag may be inside a word, or be all that separates two words.
        title = " ".join(re.sub(r"<[^>]*>", separator, markup) for separator in ("", " "))
        classes = " ".join(_CLASS_ATTRIBUTE.findall(tag[2]))
        names = re.findall(r"[\w-]+", classes)
        if is_teachers_class(name) and f"</{tag[1]}>" in text:  # such as <solution>
            names.append(name)
        audience = classify_element(names, title)
        if audience is Audience.AMBIGUOUS:
            hint = 'add class="solution" to remove it, or class="students" to keep it'
            self._report_ambiguity(index, _UNKNOWN_AUDIENCE, hint)
        elif audience is Audience.TEACHERS:
            if re.fullmatch(r"h\d|summary", name):
                self._report_ambiguity(
                    index, "cannot tell what this class applies to", _ADMONITION_HINT
                )
            elif end := _find_element_end(text, tag):
                self.result.spans.append(Span(tag.start(), end))
                self.result.removed_block_count += 1
            else:
                self._report_ambiguity(
                    index, "this teachers' element is never closed", f"add </{name}>"
                )

    def _scan_definitions(self) -> None:
        """Remove the footnotes and link definitions that only teachers' sections refer to."""
        definitions = {
            index: match
            for index, line in enumerate(self.prose)
            if (match := _DEFINITION.match(line))
        }
        if not definitions:
            return
        all_references = _count_references(self.result.text)
        while True:
            public_references = _count_references(self.result.get_public_text())
            public = {
                index: definition
                for index, definition in definitions.items()
                if not self._is_removed(self.offsets[index] + definition.start("label"))
            }
            unused = [
                index
                for index, definition in public.items()
                if all_references[label := definition["label"].casefold()]
                and not public_references[label]
            ]
            if not unused:
                break
            for index in unused:
                column = public[index].start("label") - 1
                self.result.spans.append(
                    self._make_span(index, column, self._find_definition_end(index, column))
                )
        removed_labels = {match["label"].casefold() for match in definitions.values()}
        removed_labels -= {match["label"].casefold() for match in public.values()}
        for index, line in enumerate(self.result.get_public_text().split("\n")):
            references = _count_references(line).keys() & _count_references(self.prose[index])
            for label in references & removed_labels:
                message = f"[{label}] is defined inside a teachers' block"
                self._report_ambiguity(index, message, "move the definition out of that block")

    def _scan_abbreviations(self) -> None:
        """Remove the definitions of the abbreviations that only teachers' sections use."""
        definitions = list(_ABBREVIATION.finditer("\n".join(self.prose)))
        if not definitions:
            return
        all_text = _ABBREVIATION.sub("", self.result.text)
        public_text = _ABBREVIATION.sub("", self.result.get_public_text())
        for definition in definitions:
            term = self.result.text[slice(*definition.span("term"))].strip()
            use = re.compile(rf"(?<![a-zA-Z0-9]){re.escape(term)}(?![a-zA-Z0-9])")
            if use.search(all_text) and not use.search(public_text):
                self.result.spans.append(Span(*definition.span("definition")))

    def _find_definition_end(self, index: int, column: int) -> int:
        is_footnote = self.lines[index][column:].startswith("[^")
        last_index = index
        for later_index in range(index + 1, len(self.lines) if is_footnote else 0):
            line = self.lines[later_index].expandtabs(4)
            if content := line.lstrip(" >"):
                is_new_block = _DEFINITION.match(line) or _BLOCK_BOUNDARY.match(content)
                is_continuation = later_index == last_index + 1 and not is_new_block
                if len(line) - len(content) <= column and not is_continuation:
                    break
                last_index = later_index
        return last_index


def _is_delimiter_comment(content: str) -> bool:
    """Return whether a comment such as `<!-- begin solution -->` labels the text after it."""
    return len(content.split()) <= 3 and is_teachers_label(content)


def _find_element_end(text: str, tag: re.Match[str]) -> int | None:
    if tag[1].lower() in _VOID_ELEMENTS:
        return tag.end()
    depth = 1
    tags = re.compile(rf"(?is)<!--.*?-->|<(/?){re.escape(tag[1])}(?![\w-])[^>]*>")
    for other_tag in tags.finditer(text, tag.end()):
        depth += {None: 0, "": 1, "/": -1}[other_tag[1]]
        if not depth:
            return other_tag.end()
    return None


def _count_references(text: str) -> Counter[str]:
    """Count `[label]` and `[^label]` by label, except where it starts a definition."""
    uses = re.sub(r"(?m)^[\s>]*\[[^\]\n]+\]:", "", text)
    return Counter(re.findall(r"\[([^\[\]\n]+)\](?!\()", uses.casefold()))


def find_sections(text: str) -> Sections:
    """Return the teachers' sections of the Markdown `text`, and its ambiguities.

    >>> find_sections("a\\n\\n- ??? Solution 1.2\\n    b\\n- c").get_student_markdown()
    'a\\n\\n- \\n\\n- c'
    """
    return _Scanner(text).scan_text()
