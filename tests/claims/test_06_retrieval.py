import inspect
import re

import pytest

from pysim.models import bm25
from pysim.models.bm25 import compute_idf, saturation, units
from pysim.widgets.dense_retrieval import SIMILARITY
from pysim.widgets.library import LIBRARY, indexed

CHAPTER = "06-retrieval"
PRESETS = ("match", "pronoun", "missed", "synonym", "exact")
FOUND = "The answer made it into the prompt."


def get_preset(placed, name):
    with placed.use_language():
        return LIBRARY.json()["questions"][name]


def get_retrieved_passages(placed, state=None):
    """Return the passages in the prompt, in order."""
    return re.findall(r"^\[\d\] (.*)$", placed.render_html(state), re.MULTILINE)


def get_answer_ranks(placed, question):
    """Return the answer's rank under BM25, embeddings and fusion."""
    row = placed.render_html({"question": question}).partition("dense-answer")[2]
    return re.findall(r"<b>#?(.*?)</b>", row)[:3]


def test_first_search_matches_worked_example(figure):
    first = figure(CHAPTER, "first-search")
    arguments, answer = first.parse_arguments(), get_preset(first, "match")["answer"]
    chunks, index = indexed(arguments["library"], 1)
    assert len(chunks) == 20
    assert first.has_message(FOUND)
    best_passage, second_passage = get_retrieved_passages(first)
    assert best_passage == answer
    topic = {"en": "Otters eat", "zh-Hant": "鱗片", "zh-Hans": "前掌"}[first.language]
    assert topic in second_passage

    average = sum(len(units(chunk.text)) for chunk in chunks) / 20
    credit = saturation(1, len(units(answer)) / average, 1.5, 0.75)
    weights = [
        compute_idf(len(index.points[unit]), 20) for unit in index.known_units(arguments["query"])
    ]
    terms = " + ".join(f"{weight:.3f}" for weight in sorted(weights, reverse=True))
    score = f"{sum(weights) * credit:.2f}"
    assert f"({terms}) × {credit:.3f} = {score}" in first.prose
    assert f" {average:g}" in first.prose
    assert score in first.render_text()
    assert len(get_retrieved_passages(first, {"k": 5})) == (2 if first.language == "en" else 3)


def test_suggested_edit_matches_more_word_forms(figure):
    first = figure(CHAPTER, "first-search")
    old, new = re.search(r"`([^`]*piece[^`]*)`[^`]*`([^`]*)`", first.prose).groups()
    edited = {}
    exec(inspect.getsource(bm25).replace(old, new), edited)
    pairs = {"en": "hedgehogs hedgehog", "zh-Hant": "老鼠 田鼠", "zh-Hans": "山羊 岩羊"}
    query, text = pairs[first.language].split()
    assert bm25.Index([text]).scores(query) == [0]
    assert edited["Index"]([text]).scores(query)[0] > 0


def test_repeat_credit_saturates(figure):
    repeats = figure(CHAPTER, "repeats")
    assert "2.17" in repeats.render_text()
    assert "2.17" in repeats.prose
    assert repeats.render_text({"k1": 0}).count("1.00") == 2
    average, long, _ceiling = re.findall(r'points="(0\.0,[^"]*)"', repeats.render_html({"b": 0}))
    assert average == long


def test_missed_answer_is_found_by_larger_chunk_but_not_larger_k(figure):
    missed = figure(CHAPTER, "missed")
    answer = get_preset(missed, "missed")["answer"]
    assert answer in missed.prose
    for k in range(1, 6):
        message = "The answer was missed, with a score of 0: “{answer}”"
        assert missed.has_message(message, {"k": k}, answer=answer)
    assert missed.has_message(FOUND, {"chunk": 2})


def test_top_result_lacks_antecedent_until_chunk_size_is_two(figure):
    anaphora = figure(CHAPTER, "anaphora")
    animal, pronoun, named = {
        "en": ("otter", "It", ["Hedgehog"]),
        "zh-Hant": ("黑熊", "牠們", []),
        "zh-Hans": ("扬子鳄", "它们", []),
    }[anaphora.language]
    passages = get_retrieved_passages(anaphora)
    assert passages[0] == get_preset(anaphora, "pronoun")["answer"]
    with anaphora.use_language():
        animals = LIBRARY.json()["documents"]
    assert [name for name in animals if name.lower() in "".join(passages).lower()] == named
    message = "A pronoun lost its antecedent: the prompt does not say what “{pronoun}” refers to."
    assert anaphora.has_message(message, pronoun=pronoun)
    assert animal in get_retrieved_passages(anaphora, {"chunk": 2})[0]
    assert anaphora.has_message(FOUND, {"chunk": 2})


@pytest.mark.parametrize("chunk", range(1, 7))
def test_synonym_query_retrieves_nothing_at_any_chunk_size(figure, chunk):
    sandbox = figure(CHAPTER, "sandbox")
    state = {"query": {"preset": "synonym"}, "chunk": chunk}
    assert get_preset(sandbox, "synonym")["text"] in sandbox.prose
    assert sandbox.has_message(
        "No word in common: every chunk scores 0, so nothing is fetched.", state
    )
    assert get_retrieved_passages(sandbox, state) == []


def test_embeddings_rank_synonym_answer_first_but_not_split_answer(figure):
    meanings = figure(CHAPTER, "meanings")
    assert get_answer_ranks(meanings, "synonym") == ["–", "1", "1"]
    expected = {"en": ["4", "8"], "zh-Hant": ["3", "4"], "zh-Hans": ["10", "10"]}
    assert get_answer_ranks(meanings, "missed") == ["–", *expected[meanings.language]]
    assert [name for name in PRESETS if "1" not in get_answer_ranks(meanings, name)] == ["missed"]
    pangolin = ["1", "5", "2"] if meanings.language == "zh-Hant" else ["1", "1", "1"]
    assert get_answer_ranks(meanings, "match") == pangolin


def test_larger_chunk_lowers_embedding_similarity(figure):
    meanings = figure(CHAPTER, "meanings")
    similarities = []
    for chunk in (1, 4):
        row = meanings.render_html({"question": "exact", "chunk": chunk}).partition("dense-answer")[
            2
        ]
        similarities.append(re.findall(r"<span>(.*?)</span>", row)[1])
    assert similarities[0] > similarities[1]
    assert re.search(rf"{similarities[0]} \S+ {similarities[1]}", meanings.prose)


def test_question_wording_determines_retrieved_evidence(figure):
    sandbox = figure(CHAPTER, "sandbox")
    evidence = {
        "en": {"Is the wildcat under threat?": "threat", "Have wildcats been released?": "2023"},
        "zh-Hant": {"琵鷺每年都飛來過冬嗎？": "過冬", "琵鷺是不是中毒死亡了？": "中毒"},
        "zh-Hans": {"朱鹮只找到了七只吗？": "七只", "朱鹮已有上万只了吗？": "上万"},
    }
    for question, word in evidence[sandbox.language].items():
        assert question in sandbox.prose
        assert word in get_retrieved_passages(sandbox, {"query": question, "chunk": 1})[0]


def test_every_chunk_has_measured_similarity(figure):
    sandbox = figure(CHAPTER, "sandbox")
    with sandbox.use_language():
        measured = SIMILARITY.json()["by_chunk_size"]
    for size, by_question in measured.items():
        chunks, _index = indexed(sandbox.parse_arguments()["library"], int(size))
        assert {name: len(row) for name, row in by_question.items()} == dict.fromkeys(
            PRESETS, len(chunks)
        )
