"""Tests of each page's claims about its figures, in every edition.

Each file is named after its page: test_06_retrieval.py checks 06-retrieval.md.
"""

import pytest

from tests.support.course import EDITIONS, load_figures


@pytest.fixture(params=EDITIONS)
def figure(request):
    """Return a function that loads a figure by chapter and id, in the current edition."""
    return lambda chapter, figure_id: load_figures(request.param, chapter)[figure_id]
