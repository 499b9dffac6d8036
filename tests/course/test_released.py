"""Links and saved work from any release must remain valid."""

from tests.support.compatibility import collect_current_contract, read_released_contract


def test_course_preserves_released_contract(course_site):
    """Additions are allowed. After widening a range, update its line in released.txt."""
    assert len(read_released_contract()) > 1000
    assert sorted(read_released_contract() - collect_current_contract(course_site)) == []
