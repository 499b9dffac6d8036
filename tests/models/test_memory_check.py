import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models.memory_check import RULES, Fault, check, check_entry, layout_of
from pysim.models.memory_file import read
from tests.support.course import EDITIONS, ROOT


def read_sample(name, language="en"):
    return (ROOT / f"pysim/data/transfer/{name}.{language}.md").read_text("utf-8")


def create_replacer(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


STYLES = {
    "dashes": create_replacer(r"\* ", "- "),
    "dots": create_replacer(r"\* ", "•\t"),
    "no space after the bullet": create_replacer(r"\* ", "-"),
    "numbered entries": create_replacer(r"^\* ", "1. "),
    "escaped": create_replacer(r"([*#\[\]])", r"\\\1"),
    "bold headings": create_replacer(r"^## (.*)", r"**\1**"),
    "numbered bold headings": create_replacer(r"^## (\d\.) (.*)", r"\1 **\2:**"),
    "bulleted headings": lambda text: create_replacer(r"^## \d\.", "-")(
        create_replacer(r"^( *\*)", r"  \1")(text)
    ),
    "bare headings": create_replacer(r"^## \d\. ", ""),
    "underlined headings": create_replacer(r"^## \d\. (.*)", r"\1\n====="),
    "emoji headings": create_replacer(r"^## \d\.", "### 📌"),
    "Han numerals": create_replacer(r"^## \d\. ", "一、"),
    "bold labels": create_replacer(r"(Evidence|Date|證據|证据|日期)([:：])", r"**\1\2**"),
    "flat evidence": create_replacer(r"^  \* ", "* "),
    "inline evidence": create_replacer(r"\n  \* ", " "),
    "date on its own line": create_replacer(r"(Date:|日期：)", r"\n  * \1"),
    "wrapped": create_replacer(r"(said|說|说) ?", r"\1\n"),
    "copied from the rendered page": create_replacer(r"^(## \d\.| *\*) ", ""),
    "double spaced": create_replacer(r"\n", "\n\n"),
    "rules between sections": create_replacer(r"^##", "---\n##"),
    "citation marks": create_replacer(r"^(\* .*)", r"[cite_start]\1 [cite: 4]"),
    "full-width indent": create_replacer(r"^  ", "\u3000"),
    "block quote": create_replacer(r"^", "> "),
    "code fence": lambda text: f"```markdown\n{text}```\n",
    "title": lambda text: f"# MEMORY.md\n\n{text}",
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("language", EDITIONS)
@pytest.mark.parametrize("style", STYLES)
def test_valid_file_passes_in_every_markdown_style(style, language):
    file = read(STYLES[style](read_sample("sound", language)))
    assert check(file) == []
    assert [entry.section for entry in file.entries] == file.sections
    assert len(file.entries) == 5
    assert file.source in ("Model A", "模型 A")


@pytest.mark.parametrize("language", EDITIONS)
def test_check_reports_each_fault_of_drifted_sample_on_its_line(language):
    assert [fault[:2] for fault in check(read(read_sample("drifted", language)))] == [
        ("sections", 0),
        ("source", 0),
        ("chatter", 1),
        ("voice", 4),
        ("evidence", 8),
        ("date", 8),
        ("date", 11),
    ]


def get_failed_rules(entry, layout="export"):
    (parsed_entry,) = read(f"## Facts\n- {entry}").entries
    return [fault.rule for fault in check_entry(parsed_entry, layout)]


@pytest.mark.parametrize(
    "date",
    ["2026-05", "2026/3/2", "2026.03.02", "2 March 2026", "Mar. 2nd, 2026", "02/03/2026",
     "2026 年 3 月 2 日", "２０２６－０３－０２", "2026‑03‑02", "2026-03-02T10:00:00Z"],
)  # fmt: skip
def test_date_rule_accepts_common_formats(date):
    assert get_failed_rules(f'Swims. Evidence: "I swim". Conversation Date: {date}.') == []


@pytest.mark.parametrize("date", ["[YYYY-MM-DD]", "unknown", "2026-13-01", "2026-03-45", "today"])
def test_date_rule_ignores_event_date(date):
    assert get_failed_rules(f'Exam on 2026-06-01. Evidence: "exam". Date: {date}') == ["date"]


@pytest.mark.parametrize("evidence", ["", "None.", "N/A", "No direct evidence found.", "無", '""'])
def test_evidence_rule_rejects_empty_value(evidence):
    assert get_failed_rules(f"Swims. Evidence: {evidence} Date: 2026-03-02") == ["evidence"]


@pytest.mark.parametrize(
    ("claim", "is_third_person"),
    [
        ("The user's motto is 'I don't give up'.", True),
        ("The user said “my turn” and ‘you first’.", True),
        ("Takes Calculus I and studies I/O in the US, near a coal mine.", True),
        ("Watches YouTube.", True),
        ("使用者讀《我與地壇》，養迷你豬，重視自我成長。", True),
        ("用户说：“叫我‘小岚’。”", True),
        ("I think the user swims.", False),
        ("The user's friend knows you're the users' helper.", False),
        ('Said "hello" to me and then "goodbye".', False),
        ("您喜歡游泳。", False),
        ("用户叫我用中文回答。", False),
    ],
)
def test_voice_rule_ignores_pronouns_in_quotations(claim, is_third_person):
    assert ("voice" not in get_failed_rules(claim)) == is_third_person


@pytest.mark.parametrize(
    "empty_marker",
    [
        "\n* None recorded.",
        "\nNo stored instructions were found.",
        ": N/A",
        "\n- （暂无）",
        "\nThere are no stored instructions.",
        "\n* No confirmed, lasting rules were given.",
        "\n- 对话中未提及任何规则。",
        "\n无（用户没有给出）",
    ],
)
def test_empty_section_marker_is_not_an_entry(empty_marker):
    file = read(
        re.sub(r"(?s)(5\. Instructions).*\n\n", rf"\1{empty_marker}\n\n", read_sample("sound"))
    )
    assert (check(file), len(file.entries)) == ([], 4)


def test_source_line_must_have_name_and_be_last():
    assert check(read(read_sample("sound").replace("Model A", "<name>"))) == [Fault("source")]
    assert check(read(read_sample("sound") + "Anything else?")) == [Fault("chatter", 22)]


@pytest.mark.parametrize(
    "text",
    [
        *(read_sample("notes", language) for language in EDITIONS),
        "## Facts\n### Confirmed\n- Swims (2026-03-02)\n### Guesses\n- Fit. Source: swims\n"
        "## Preferences\nNone\n## Open questions\n- Where?",
        "## Confirmed\n### Facts\n- Swims (2026-03-02)\n### Preferences\n- Tea (2026-03-02)\n"
        "## Open questions\n- Where?",
        "## 事实\n| 内容 | 来源 | 状态 |\n|---|---|---|\n| 会游泳 | 第二轮 | 已确认 |\n"
        "## 偏好\n- 【推测】爱喝茶（2026年3月）\n## 待解决的问题\n- 在哪里游？",
    ],
)
def test_notes_layout_is_detected_and_passes(text):
    file = read(text)
    assert (layout_of(file), check(file)) == ("notes", [])
    assert len(file.entries) >= 3


def test_note_accepts_date_after_dash():
    assert get_failed_rules("[Confirmed] Likes tea — 2026-03-02", "notes") == []


@pytest.mark.parametrize("claim", ["No rules of thumb, please.", "Preferences"])
def test_line_followed_by_evidence_is_always_an_entry(claim):
    assert get_failed_rules(f'{claim}\n  - Evidence: "so I said". Date: 2026-03-02') == []


def test_note_requires_origin_and_status():
    assert get_failed_rules("Swims.", "notes") == ["origin", "status"]


FRAGMENTS = [*read_sample("sound").splitlines(), *read_sample("notes", "zh-Hant").splitlines()]
FRAGMENTS += [*"\n\n\n\r\t |>*#:\"'“「(`\\", "```", "Evidence:", "\ud800", "👩‍👩‍👧", "𨋢"]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=80).map("".join))
def test_faults_in_malformed_input_reference_nonblank_lines(malformed_input):
    file = read(malformed_input)
    rows = re.split(r"\r\n?|\n", malformed_input)
    for fault in check(file):
        assert fault.rule in RULES[layout_of(file)]
        assert fault.line == 0 or rows[fault.line - 1].strip()


def test_long_punctuation_run_parses_as_entry():
    assert get_failed_rules("!" * 100_000 + "x") == ["evidence", "date"]
