import re

import pytest

from pysim.kit import _
from pysim.models.memory_check import check
from pysim.models.memory_file import read
from pysim.widgets.shared_memory import CASES, OUTCOMES

CHAPTER = "11-transfer"
TALLY = "{right} right, {unanswered} lost and {wrong} false."
FAULTS = "Entries read: {entries}. Faults: {faults}."


@pytest.mark.parametrize(
    ("figure_id", "state", "right", "unanswered", "wrong"),
    [
        ("rehearsal", {}, 6, 0, 0),
        ("rehearsal", {"sample": "drifted"}, 4, 1, 1),
        ("rehearsal", {"sample": "fabricated"}, 4, 0, 2),
        ("rehearsal", {"sample": "none"}, 1, 5, 0),
        ("audit", {}, 4, 0, 2),
        ("audit", {"audit": True}, 5, 1, 0),
        ("audit", {"audit": True, "sample": "sound"}, 6, 0, 0),
    ],
)
def test_each_sample_has_expected_answer_tally(figure, figure_id, state, right, unanswered, wrong):
    placed = figure(CHAPTER, figure_id)
    with placed.use_language():
        assert _(TALLY, right=right, unanswered=unanswered, wrong=wrong) in placed.render_text(
            state
        )


@pytest.mark.parametrize(
    ("state", "arrows"),
    [
        ({"sample": "sound"}, ["true true", "true true", ""]),
        ({"sample": "drifted"}, ["lost", "false false", ""]),
        ({"sample": "fabricated"}, ["true true", "false false", "false"]),
        ({"sample": "fabricated", "audit": True}, ["true true", "false lost", "lost"]),
        ({"sample": "none"}, ["lost", "lost", ""]),
    ],
)
def test_arrows_show_transfer_status_of_partner_deadline_and_sister(figure, state, arrows):
    _header, *rows = figure(CHAPTER, "audit").render_html(state).split('role="row"')[1:]
    actual = [" ".join(re.findall("transplant-(true|false|lost)", row)) for row in rows]
    assert [actual[2], actual[3], actual[5]] == arrows


@pytest.mark.parametrize("sample", ["sound", "fabricated", "notes"])
def test_checker_passes_well_formed_file_regardless_of_truth(figure, sample):
    assert "cb-good" in figure(CHAPTER, "checker").render_html({"file": {"preset": sample}})


def test_drifted_file_fails_every_rule_and_fixing_line_4_removes_one_fault(figure):
    checker = figure(CHAPTER, "checker")
    lines = checker.parse_arguments()["file"].split("\n")
    lines[3] = lines[3].replace("Your", "The user's").replace("你", "使用者")
    with checker.use_language():
        assert _(FAULTS, entries=4, faults=7) in checker.render_text()
        assert _(FAULTS, entries=4, faults=6) in checker.render_text({"file": "\n".join(lines)})
    assert "✓" not in checker.render_text()


def test_file_in_prompt_format_passes_check(figure):
    prompt = figure(CHAPTER, "checker").prose.split("```text\n")[1].split("```")[0]
    example = re.search(r"(?m)^\* .*\n.*", prompt)[0].replace("YYYY-MM-DD", "2026-03-02")
    sections = [f"{heading}\n{example}" for heading in re.findall(r"(?m)^\d\. .*", prompt)]
    file = read("\n".join([*sections, re.sub("<.*>", "Model A", prompt.splitlines()[-1])]))
    assert (len(file.entries), check(file)) == (5, [])


@pytest.mark.parametrize(
    ("policy", "delayed", "correct_case"),
    [
        ("reject", False, "mistake"),
        ("overwrite", False, "change"),
        ("merge", False, "both"),
        ("reject", True, "change"),
        ("overwrite", True, "mistake"),
        ("keep", False, None),
    ],
)
def test_each_policy_is_correct_for_one_case_and_keep_always_asks(
    figure, policy, delayed, correct_case
):
    conflict = figure(CHAPTER, "conflict")
    for case in CASES:
        expected = "asks" if correct_case is None else "right" if case == correct_case else "wrong"
        text = conflict.render_text({"case": case, "policy": policy, "delayed": delayed})
        with conflict.use_language():
            assert _(OUTCOMES[expected][2]) in text
