from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from pysim.models.shared_memory import POLICIES, Claim, outcome, write

claims = st.lists(
    st.builds(Claim, st.tuples(st.sampled_from("xyz")), st.sampled_from("AB")), min_size=1
)


def apply_writes(writes, policy):
    return reduce(lambda stored, new: write(stored, new, policy), writes, [])


@given(claims)
def test_each_write_policy_stores_expected_claims(writes):
    assert apply_writes(writes, "reject") == [Claim(writes[0].values)]
    assert apply_writes(writes, "overwrite") == [Claim(writes[-1].values)]
    assert sorted(apply_writes(writes, "merge")[0].values) == sorted(
        {claim.values[0] for claim in writes}
    )
    assert sorted(apply_writes(writes, "keep")) == sorted(set(writes))


@given(claims, st.sampled_from(POLICIES))
def test_repeated_write_is_idempotent(writes, policy):
    assert apply_writes([*writes, writes[-1]], policy) == apply_writes(writes, policy)


@given(claims)
def test_keep_policy_is_never_wrong_if_one_claim_is_true(writes):
    assert outcome(apply_writes(writes, "keep"), set(writes[0].values)) != "wrong"
