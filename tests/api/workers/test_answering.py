import json

import pytest

from cournot.api.workers.answering import Ask, answer_if_tiny


def table(size):
    names = [f"a{action}" for action in range(size)]
    payoffs = [[int(row == column) for column in range(size)] for row in range(size)]
    return {"kind": "normal", "players": ["A", "B"], "actions": [names] * 2, "payoffs": [payoffs] * 2}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A slow machine must not decide where a request goes."""
    monkeypatch.setattr("cournot.api.workers.answering._TINY_SECONDS", 60)


def test_the_server_answers_a_table_of_100_cells_with_its_names_and_a_profile():
    uniform = dict.fromkeys(table(10)["actions"][0], "1/10")
    body = {"game": table(10), "profile": {"A": uniform, "B": uniform}, "numbers": "fraction"}
    reply = answer_if_tiny(Ask("evaluate", json.dumps(body).encode()))
    assert json.loads(reply.body)["payoffs"] == {"A": "1/10", "B": "1/10"}


def test_a_larger_table_is_left_to_a_worker():
    assert answer_if_tiny(Ask("solve", json.dumps(table(11)).encode())) is None


def test_the_server_does_not_parse_a_table_that_is_plainly_too_large():
    def cut_short(size):
        return answer_if_tiny(Ask("solve", json.dumps(table(size)).encode()[:-1]))

    assert cut_short(10).status == 422
    assert cut_short(15) is None
