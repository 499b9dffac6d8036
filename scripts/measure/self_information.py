"""How many bits each word of a short note carries, for the `telegraph` figure."""

import math
from itertools import accumulate
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM, AutoTokenizer

from scripts.measure.common import get_provenance, write_data

CAUSAL = "openai-community/gpt2"
CAUSAL_METHOD = "-log2 p(word | the words before it), summed over the word's tokens"
MASKED = "google-bert/bert-base-multilingual-cased"
MASKED_METHOD = (
    "-log2 p(word | the words on both sides): the word is masked, "
    "and its characters are uncovered and scored from left to right"
)
# Fictional notes about a user. Spaces separate the words, in Chinese too.
NOTES = {
    "en": {
        "meat": "The user is a vegetarian and does not eat meat or fish at home or in restaurants",
        "allergy": "The user is allergic to shrimp but is not allergic to peanuts or to milk",
        "flight": "The user has booked a flight to Lisbon but has not paid for the hotel yet",
        "calls": "The user works at night so please do not call before two in the afternoon",
    },
    "zh-Hant": {
        "meat": "這位 使用者 是 素食者 在 家 或 在 餐廳 都 不 吃 肉 和 魚",
        "allergy": "這位 使用者 對 蝦子 過敏 但是 對 花生 和 牛奶 並 不 過敏",
        "flight": "這位 使用者 已經 訂 了 去 澎湖 的 機票 但是 還 沒有 付 旅館 的 錢",
        "calls": "這位 使用者 晚上 工作 所以 請 不要 在 下午 兩點 以前 打 電話",
    },
    "zh-Hans": {
        "meat": "这位 用户 是 素食者 在 家 或 在 餐厅 都 不 吃 肉 和 鱼",
        "allergy": "这位 用户 对 虾 过敏 但是 对 花生 和 牛奶 并 不 过敏",
        "flight": "这位 用户 已经 订 了 去 昆明 的 机票 但是 还 没有 付 酒店 的 钱",
        "calls": "这位 用户 晚上 工作 所以 请 不要 在 下午 两点 以前 打 电话",
    },
}
NEGATIONS = {
    "en": ["no", "not", "never"],
    "zh-Hant": ["不", "不要", "沒有"],
    "zh-Hans": ["不", "不要", "没有"],
}


def compute_surprisal(logits: Any, token: int) -> float:
    return -float(logits.log_softmax(-1)[token]) / math.log(2)


def get_token_spans(word_tokens: list[list[int]]) -> list[range]:
    """Return each word's range of token positions, counting from 1 to skip the start token."""
    ends = list(accumulate(map(len, word_tokens), initial=1))
    return [
        range(end - len(tokens), end) for tokens, end in zip(word_tokens, ends[1:], strict=True)
    ]


def measure_causal_bits(tokenizer: Any, model: Any, words: list[str]) -> list[float]:
    word_tokens = [
        tokenizer.encode(text) for text in [words[0], *(f" {word}" for word in words[1:])]
    ]
    ids = [tokenizer.bos_token_id, *(token for tokens in word_tokens for token in tokens)]
    logits = model(torch.tensor([ids])).logits[0]
    return [
        sum(compute_surprisal(logits[index - 1], ids[index]) for index in span)
        for span in get_token_spans(word_tokens)
    ]


def measure_masked_bits(tokenizer: Any, model: Any, words: list[str]) -> list[float]:
    word_tokens = [tokenizer.encode(word, add_special_tokens=False) for word in words]
    ids = tokenizer.encode("".join(words) + "。")
    if tokenizer.unk_token_id in ids:
        raise ValueError(f"{MASKED} lacks a character of {''.join(words)}")

    def measure_token_bits(index: int, end: int) -> float:
        masked_ids = ids[:index] + [tokenizer.mask_token_id] * (end - index) + ids[end:]
        return compute_surprisal(model(torch.tensor([masked_ids])).logits[0, index], ids[index])

    return [
        sum(measure_token_bits(index, span.stop) for index in span)
        for span in get_token_spans(word_tokens)
    ]


def main() -> None:
    torch.set_grad_enabled(False)
    for language, notes in NOTES.items():
        is_causal = language == "en"
        name, method = (CAUSAL, CAUSAL_METHOD) if is_causal else (MASKED, MASKED_METHOD)
        model_class: Any = AutoModelForCausalLM if is_causal else AutoModelForMaskedLM
        tokenizer, model = AutoTokenizer.from_pretrained(name), model_class.from_pretrained(name)
        measure_bits = measure_causal_bits if is_causal else measure_masked_bits
        measured = {}
        for note, text in notes.items():
            bits = measure_bits(tokenizer, model, text.split())
            measured[note] = {"words": text.split(), "bits": [round(value, 2) for value in bits]}
        metadata = {"space": " " if is_causal else "", "negations": NEGATIONS[language]}
        data = get_provenance(name, method) | metadata | {"notes": measured}
        write_data(f"self_information.{language}.json", data)
