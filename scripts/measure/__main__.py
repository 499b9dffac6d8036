"""python -m scripts.measure [NAME…] runs the named measurements, or all of them."""

import argparse
import importlib
from pathlib import Path

NAMES = sorted({path.stem for path in Path(__file__).parent.glob("[!_]*.py")} - {"common"})

parser = argparse.ArgumentParser(prog="python -m scripts.measure")
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
selected_names = parser.parse_args().names or NAMES
for unknown_name in set(selected_names) - set(NAMES):
    parser.error(f'there is no measurement "{unknown_name}": choose from {", ".join(NAMES)}')
for name in selected_names:
    importlib.import_module(f"scripts.measure.{name}").main()
