"""A note, summarised again and again, for the `summary-drift` figure.

None of these models summarises Chinese, so those editions get translations of the English runs.
"""

import json
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

from scripts.measure.common import get_provenance, write_data

ROUNDS = 4
MAX_NEW_TOKENS = 100
SUMMARISERS = {
    "bart": ("facebook/bart-large-cnn", "{}"),
    "smollm": (
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "{}\n\nWrite a shorter summary of the text above.",
    ),
    "flan": ("google/flan-t5-base", "Summarize: {}"),
}
# For each edition: the fictional note with its details in [brackets], the words too small to
# count as additions, and a translation of each summary. "|" separates Chinese words.
TEXTS_FILE = Path(__file__).with_name("summaries.json")


def generate_summary_chain(name: str, prompt: str, text: str) -> list[str]:
    tokenizer = AutoTokenizer.from_pretrained(name)
    is_chat = tokenizer.chat_template is not None
    model_class: Any = AutoModelForCausalLM if is_chat else AutoModelForSeq2SeqLM
    model = model_class.from_pretrained(name, dtype=torch.float32)

    def summarise_text(text: str) -> str:
        request: Any = prompt.format(text)
        if is_chat:
            chat = [{"role": "user", "content": request}]
            request = tokenizer.apply_chat_template(
                chat, add_generation_prompt=True, tokenize=False
            )
        inputs = tokenizer(request, return_tensors="pt")
        output = model.generate(
            **inputs, min_length=0, max_new_tokens=MAX_NEW_TOKENS, num_beams=1, do_sample=False
        )
        start = inputs["input_ids"].shape[1] if is_chat else 0
        return str(tokenizer.decode(output[0, start:], skip_special_tokens=True))

    rounds = [text]
    for _ in range(ROUNDS):
        rounds.append(summarise_text(rounds[-1]))
    return rounds[1:]


def main() -> None:
    editions = json.loads(TEXTS_FILE.read_text("utf-8"))
    note = editions["en"]["note"].replace("[", "").replace("]", "")
    runs = {
        key: generate_summary_chain(*summariser, note) for key, summariser in SUMMARISERS.items()
    }
    for language, texts in editions.items():
        translations = texts.pop("translations", None)
        for key, (name, prompt) in SUMMARISERS.items():
            method = f"greedy decoding; each round reads only the last, in the prompt {prompt!r}"
            rounds: dict[str, list[str]] = {"rounds": runs[key]}
            if translations is not None:
                for missing in (summary for summary in runs[key] if summary not in translations):
                    raise SystemExit(f"{TEXTS_FILE}: add a {language} translation of {missing!r}")
                method += "; run in English, with model-written translations"
                rounds = {
                    "rounds": [translations[summary] for summary in runs[key]],
                    "english": runs[key],
                }
            texts[key] = get_provenance(name, method) | rounds
        write_data(f"summaries.{language}.json", texts)
