"""How close each preset question is in meaning to the library's chunks and to the memories."""

import torch
from transformers import AutoModel, AutoTokenizer

from pysim.models.chunking import chunks
from pysim.models.dense import compute_cosine
from scripts.measure.common import LANGUAGES, get_provenance, read_data, write_data

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
METHOD = "Cosine similarity of the two texts' embeddings, each the mean of the model's last layer."
CHUNK_SIZES = (1, 2, 4)


class Embedder:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = AutoModel.from_pretrained(MODEL).eval()

    def embed_text(self, text: str) -> list[float]:
        with torch.no_grad():
            states = self.model(**self.tokenizer(text, return_tensors="pt")).last_hidden_state
        return list(states[0].mean(dim=0).tolist())

    def compute_similarities(
        self, questions: dict[str, dict[str, str]], texts: list[str]
    ) -> dict[str, list[float]]:
        vectors = [self.embed_text(text) for text in texts]
        question_vectors = {
            name: self.embed_text(question["text"]) for name, question in questions.items()
        }
        return {
            name: [round(compute_cosine(question, vector), 3) for vector in vectors]
            for name, question in question_vectors.items()
        }


def main() -> None:
    embedder, provenance = Embedder(), get_provenance(MODEL, METHOD)
    for language in LANGUAGES:
        library = read_data(f"library.{language}.json")
        text = "\n\n".join(library["documents"].values())
        by_size = {
            size: embedder.compute_similarities(
                library["questions"], [chunk.text for chunk in chunks(text, size)]
            )
            for size in CHUNK_SIZES
        }
        write_data(f"library_similarity.{language}.json", {**provenance, "by_chunk_size": by_size})

        stream = read_data(f"memories.{language}.json")
        texts = [memory["text"] for memory in stream["memories"].values()]
        relevance = embedder.compute_similarities(stream["questions"], texts)
        write_data(f"memories_similarity.{language}.json", {**provenance, "relevance": relevance})
