"""One BM25 query over a library of passages, compared with rank_bm25 and bm25s.

Words follow Zipf's law, as in real text. A query is three to nine words of one passage, so it
includes very common words. pysim's time includes tokenizing the query; the peers receive tokens.
No query is repeated, so caching cannot help.
"""

import random
import statistics
import time
from collections.abc import Callable
from itertools import accumulate

import bm25s
from rank_bm25 import BM25Okapi

from benchmarks.results import Result
from pysim.models.bm25 import Index, units

VOCABULARY = [f"w{rank}" for rank in range(30_000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
ROUNDS, QUERIES_PER_ROUND = 5, 100


def _compare_implementations(passage_count: int) -> list[Result]:
    rng = random.Random(passage_count)
    passages = [
        rng.choices(VOCABULARY, cum_weights=ZIPF, k=rng.randint(40, 120))
        for _ in range(passage_count)
    ]
    pysim_index = Index(" ".join(words) for words in passages)
    okapi = BM25Okapi(passages, k1=1.5, b=0.75)
    sparse = bm25s.BM25(method="lucene", k1=1.5, b=0.75)
    sparse.index(passages, show_progress=False)

    timings: dict[str, list[float]] = {"pysim": [], "rank_bm25": [], "bm25s": []}
    for _ in range(ROUNDS):
        queries = [
            " ".join(rng.sample(rng.choice(passages), rng.randint(3, 9)))
            for _ in range(QUERIES_PER_ROUND)
        ]
        tokenized_queries = [list(dict.fromkeys(units(query))) for query in queries]
        timings["pysim"].append(_measure_query_microseconds(pysim_index.scores, queries))
        timings["rank_bm25"].append(
            _measure_query_microseconds(okapi.get_scores, tokenized_queries)
        )
        timings["bm25s"].append(_measure_query_microseconds(sparse.get_scores, tokenized_queries))
    median = {name: statistics.median(times) for name, times in timings.items()}
    label = f"BM25 query, {passage_count:,} passages"
    return [
        Result(
            label, median["pysim"], "µs", "rank_bm25", median["rank_bm25"], required=10, goal=30
        ),
        Result(label, median["pysim"], "µs", "bm25s (NumPy)", median["bm25s"], ratio="its cost"),
    ]


def _measure_query_microseconds[Query](
    search: Callable[[Query], object], queries: list[Query]
) -> float:
    start_time = time.perf_counter()
    for query in queries:
        search(query)
    return (time.perf_counter() - start_time) / len(queries) * 1e6


def run_benchmark() -> list[Result]:
    return [*_compare_implementations(1_000), *_compare_implementations(10_000)]
