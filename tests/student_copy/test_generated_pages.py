"""Property test: no spelling or nesting of teachers' content reaches the student copy."""

import itertools
import random
import re

from coursebook.student_copy.sections import find_sections
from tests.support.books import CONFIG
from tests.support.student_copies import build_student_copy, find_canaries

TYPES = ["solution", "Solution", "SOLUTIONS", "soluton", "hint", "Hint", "hints", "teacher", "解答"]
TITLES = ["", ' "{}"', " {} 1.2", ": {}", " “{}”", " '{}'", " 「{}」", ' "{}', " ({})", " - {}!"]
INDENTS = ["    ", "    ", "  ", "   ", "\t", "        "]

AMBIGUOUS_TITLES = [
    *("Python solution", "Here is the solution", "Solution using recursion", "Need a hint?"),
    *("Check your answer", "Note to the teacher on pacing", "Not for students", "Marking scheme"),
    *("参考答案与解析", "Stuck? Here is a hint", "Don't show this to students", "Grading criteria"),
    *(
        "Hidden from students",
        "Python解答示例",
        "評分標準",
        "学生勿看",
        "Musterlösung",
        "`answers.py`",
    ),
]
# Each block without, and with, the marker that keeps it.
TITLED_BLOCKS = [
    ('??? note "{}"\n    body', '??? note students "{}"\n    body'),
    ('!!! tip "{}"\n    body', '!!! tip students "{}"\n    body'),
    ('???+ "{}"\n    body', '???+ students "{}"\n    body'),
    ("> [!NOTE] {}\n> body", "> [!NOTE students] {}\n> body"),
    (
        "/// details | {}\nbody\n///",
        "/// details | {}\n    attrs: {{class: students}}\n\nbody\n///",
    ),
    (
        "<details><summary>{}</summary>body</details>",
        '<details class="students"><summary>{}</summary>body</details>',
    ),
    ('=== "{}"\n    body', '=== "Python solution for students"\n    body'),
]


def indent_lines(prefix, lines):
    return [prefix + line if line else prefix.rstrip() for line in lines]


class PageGenerator:
    """Each SECRET canary is in teachers' content, and each PUBLIC canary is outside it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = itertools.count(seed * 10_000)

    def generate_page(self):
        return "\n".join(["# Page", "", *self.generate_blocks("PUBLIC", 3), ""])

    def generate_blocks(self, canary, depth):
        lines = [f"Text {canary}{next(self.numbers)}"]
        generators = [self.generate_leaf, self.generate_container, self.generate_section]
        for _index in range(self.random.randint(1, 2)):
            generate = self.random.choice(generators) if depth else self.generate_leaf
            lines += ["", *generate(canary, depth - 1)]
            lines += ["", f"Text {canary}{next(self.numbers)}"]
        return lines

    def generate_leaf(self, canary, _depth):
        word = f"{canary}{next(self.numbers)}"
        leaves = [[f"### {word}"], ["```text", word, "```"], ["| a |", "|---|", f"| {word} |"]]
        if canary == "SECRET":
            label = next(self.numbers)
            leaves += [[f"Note[^{label}]", "", f"[^{label}]: {word}"], [f"*[Text]: {word}"]]
        return self.random.choice(leaves)

    def generate_container(self, canary, depth):
        inner = self.generate_blocks(canary, depth)
        if self.random.random() < 0.3:  # the marker shares a line with the list or quote marker
            inner = self.generate_section(canary, depth)
        marker = self.random.choice(["- ", "1. ", "*   "])
        containers = [
            [marker + inner[0], *indent_lines(" " * len(marker), inner[1:])],
            indent_lines("> ", inner),
            ["!!! note", "", *indent_lines("    ", inner)],
            ['=== "Tab"', "", *indent_lines("    ", inner)],
        ]
        return self.random.choice(containers)

    def generate_section(self, _canary, depth):
        choose, body = self.random.choice, self.generate_blocks("SECRET", max(depth, 0))
        kind, title = choose(TYPES), choose(TITLES).format(f"SECRET{next(self.numbers)}")
        header = choose(["???", "???+", "!!!", "??", "????", "？？？"]) + choose([" ", "", "  "])
        tag, quote = choose(["details", "div", "DIV"]), choose(['"', "'", ""])
        delimiter = choose("/:") * (3 + max(depth, 0))
        admonition = [header + kind + title, *choose([[], [""]])]
        sections = [
            *[admonition + indent_lines(choose(INDENTS), body)] * 3,
            [f"{delimiter} {kind}{title}", *body, delimiter],
            [f"<{tag} class={quote}{kind}{quote}>", "", *body, "", f"</{tag}>"],
            indent_lines("> ", [f"[!{kind}]{title}", *body]),
        ]
        return choose(sections)


def list_public_canaries(text):
    return re.findall(r"PUBLIC\d+", text)


def test_find_sections_removes_exactly_teachers_content_of_generated_pages():
    for seed in range(600):
        page = PageGenerator(seed).generate_page()
        sections = find_sections(page)
        markdown = sections.get_student_markdown()
        assert sections.ambiguities == [], page
        assert "SECRET" not in markdown, page
        assert list_public_canaries(markdown) == list_public_canaries(page), page
        assert markdown.count("\n") == page.count("\n"), page


def test_find_sections_removes_or_reports_section_with_malformed_layout():
    generator, reported_count = random.Random(14), 0
    for _index in range(600):
        prefix = generator.choice(["", "> ", "    ", "> > "])
        indents = [generator.choice(["", " ", "  ", "    ", "\t"]) for _line in range(3)]
        lines = [f"??? {generator.choice(TYPES)}", *[""] * generator.randint(0, 2)]
        lines += [indent + generator.choice(["", "- ", "1. "]) + "SECRET" for indent in indents]
        sections = find_sections("\n".join(indent_lines(prefix, lines)))
        reported_count += bool(sections.ambiguities)
        assert sections.ambiguities or "SECRET" not in sections.get_student_markdown(), lines
    assert 0 < reported_count < 600


def test_find_sections_reports_marker_word_anywhere_in_title_unless_marked_for_students():
    choose = random.Random(14).choice
    for title, blocks, _index in itertools.product(AMBIGUOUS_TITLES, TITLED_BLOCKS, range(4)):
        context = choose(["{}", "Part 2 {}", "{} in two steps", "A longer **{}** (optional)"])
        text = choose([str, str.upper, str.lower])(context.format(title))
        prefix = choose(["", "> ", "    ", "> > "])
        for block, expected_lines in zip(blocks, ([3], []), strict=True):
            page = "\n".join(indent_lines(prefix, f"Text\n\n{block.format(text)}".split("\n")))
            sections = find_sections(page)
            assert [ambiguity.line for ambiguity in sections.ambiguities] == expected_lines, page
            assert sections.get_student_markdown() == page


def test_student_copy_publishes_exactly_public_content_of_generated_pages(tmp_path):
    files = {"mkdocs.yml": CONFIG + "markdown_extensions: [abbr, pymdownx.snippets]"}
    expected = set()
    for seed in range(1000, 1040):
        page = PageGenerator(seed).generate_page()
        expected.update(list_public_canaries(page))
        if seed % 4:
            files[f"docs/{seed}.md"] = page.replace("\n", "\r\n" if seed % 3 else "\n").encode()
        else:
            files[f"parts/{seed}.md"] = page.encode()
            files[f"docs/{seed}.md"] = f'--8<-- "parts/{seed}.md"'
    assert find_canaries(build_student_copy(tmp_path, files)) == expected
