"""A numeric quiz accepts only the unit that it asks for."""

import json
import subprocess

from tests.support.browsers import find_executable
from tests.support.course import ROOT

CASES = [
    ({"question": "What percentage is left?"}, {"68%": 68, "68 percent": 68, "68k": None}),
    ({"question": "How many bits are in 2 bytes?"}, {"5 bits": 5, "1 Bit": 1, "16 bytes": None}),
    ({"question": "How many times faster?"}, {"12.5x": 12.5, "×12.5": 12.5, "2x3": None}),
    ({"question": "需要多少個位元？"}, {"5 個位元": 5, "5位元": 5, "5萬": None}),
    ({"question": "What is the probability?", "answer": 0.68}, {"68%": 0.68}),
    ({"question": "Its entropy?", "explanation": "It is 5 bits.", "answer": 5}, {"5 bits": 5}),
    ({"question": "What is 20% of 25?", "answer": 5}, dict.fromkeys(["5%", "5k", "5x", "5²"])),
    ({"unit": "MB"}, {"5 mb": 5, "5 Mb": None, "5 GB": None, "1½": 1.5, "-1 1/2 MB": -1.5}),
    ({"unit": "m"}, {"5m": 5, "5M": None, "5 ms": None, "5 million": None}),
    ({"unit": "$"}, {"$1,200": 1200, "€5": None}),
]


def test_read_number_accepts_only_expected_unit():
    module = (ROOT / "overrides/scripts/learning/number-parser.js").as_uri()
    script = f"""import {{ parseNumber }} from "{module}";
      console.log(JSON.stringify({json.dumps(CASES)}.map(([quiz, answers]) =>
        Object.keys(answers).map((typed) => [typed, parseNumber(typed, quiz)]))));"""
    output = subprocess.check_output([find_executable("node"), "--input-type=module", "-e", script])
    assert list(map(dict, json.loads(output))) == [answers for _quiz, answers in CASES]
