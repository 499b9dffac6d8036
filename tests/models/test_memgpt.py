from hypothesis import given
from hypothesis import strategies as st

from pysim.models.memgpt import Memory, Message, search
from pysim.models.whiteboard import total


def create_ten_token_summary(_summary, _evicted):
    return Message("summary", "", 10)


def create_message(tokens, text=""):
    return Message("user", text, tokens)


def test_receive_warns_and_flushes_at_thresholds():
    memory = Memory(100, create_ten_token_summary)
    steps = [(memory.receive(create_message(15)), memory.used()) for _ in range(10)]
    assert [used for _, used in steps] == [15, 30, 45, 60, 75, 90, 55, 70, 85, 40]
    events = {turn: event for turn, (event, _) in enumerate(steps, 1) if event}
    assert events == {5: "warning", 7: "flush", 8: "warning", 10: "flush"}


def test_used_includes_system_and_warning_tokens():
    memory = Memory(100, create_ten_token_summary, system_tokens=40, warning_tokens=5)
    assert memory.receive(create_message(30)) == "warning"
    assert memory.used() == 75
    assert memory.queue[-1].kind == "warning"


def test_large_message_flushes_without_warning_and_stays_queued():
    memory = Memory(100, create_ten_token_summary)
    assert [memory.receive(create_message(40)), memory.receive(create_message(60))] == [
        None,
        "flush",
    ]
    assert memory.queue == [create_message(60)]


def test_flush_summarises_previous_summary_and_evicted_messages():
    def concatenate_messages(summary, evicted):
        return Message(
            "summary", f"({summary.text}{''.join(message.text for message in evicted)})", 10
        )

    memory = Memory(100, concatenate_messages)
    for letter in "abcdefghij":
        memory.receive(create_message(15, letter))
    assert memory.summary.text == "((abcd)efgh)"


def test_working_context_rejects_overflow_and_survives_flushes():
    memory = Memory(100, create_ten_token_summary, working_limit=20)
    assert [memory.keep(create_message(10, name)) for name in "abc"] == [True, True, False]
    for _ in range(20):
        memory.receive(create_message(15))
    assert [note.text for note in memory.working] == ["a", "b"]


def test_page_in_does_not_write_to_recall_storage():
    memory = Memory(100, create_ten_token_summary)
    memory.page_in(create_message(5))
    assert (memory.used(), memory.recall) == (5, [])


def test_search_returns_nothing_for_empty_store_or_unmatched_query():
    assert search([], "cat", 3) == search([create_message(1, "dog")], "cat", 3) == []


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 45)), max_size=60))
def test_window_stays_below_limit_and_recall_stores_every_message(steps):
    memory = Memory(
        100, create_ten_token_summary, system_tokens=15, working_limit=20, warning_tokens=4
    )
    received = []
    for is_note, tokens in steps:
        if is_note:
            memory.keep(create_message(tokens))
        else:
            received.append(create_message(tokens, str(len(received))))
            memory.receive(received[-1])
            assert received[-1] in memory.queue
        assert memory.used() < 100
        assert total(memory.working) <= 20
    assert memory.recall == received
