"""`python -m benchmarks [NAME…]` prints a Markdown table for each benchmark.

The exit status is 1 if a result misses its `required` target.
"""

import argparse
import importlib
import sys
from pathlib import Path

from benchmarks.results import format_table

FILES = sorted(Path(__file__).parent.glob("[!_]*.py"))
NAMES = [file.stem for file in FILES if "\ndef run_benchmark(" in file.read_text("utf-8")]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
selected_names = parser.parse_args().names or NAMES
for unknown_name in set(selected_names) - set(NAMES):
    parser.error(f'there is no benchmark "{unknown_name}": choose from {", ".join(NAMES)}')
has_missed = False
for name in selected_names:
    results = importlib.import_module(f"benchmarks.{name}").run_benchmark()
    print(f"\n## {name}\n\n{format_table(results)}", flush=True)
    has_missed |= any(
        result.required is not None and not result.meets_target(result.required)
        for result in results
    )
sys.exit(has_missed)
