"""The JavaScript types that are generated from the Python message types."""

import subprocess
import sys

from scripts.generate_protocol_types import OUTPUT_FILE, generate_declarations


def test_declaration_file_matches_python_types():
    hint = "run: .venv/bin/python scripts/generate_protocol_types.py"
    assert OUTPUT_FILE.read_text("utf-8") == generate_declarations(), hint


def test_worker_does_not_import_protocol_at_runtime():
    script = """
import sys, pysim.kit.worker.dispatch, pysim.kit.worker.user_code
assert "pysim.kit.worker.protocol" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
