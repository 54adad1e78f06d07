import threading
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pandas as pd
import pytest

import cournot
from cournot.api.verbs.registry import VERBS
from tests.api.server.jobs.queueing import ENDLESS


@pytest.fixture
def remote(client):
    with cournot.Client(str(client.base_url)) as remote:
        yield remote


@pytest.mark.parametrize("verb", VERBS)
def test_each_verb_gives_the_librarys_own_answer(remote, verb):
    name, example = verb.replace("-", "_"), VERBS[verb].request.example
    assert repr(getattr(remote, name)(example)) == repr(getattr(cournot, name)(example))


def test_arrays_specs_and_fractions_arrive_exactly_and_labels_stay_text(remote):
    spec = cournot.spec(
        {"kind": "normal", "matrix": [[Fraction(1, 3), 0]], "actions": [["1/2"], ["$fraction", "7"]]}
    )
    for game in (np.array([[0.1, 0], [0, 0.2]], dtype=np.float32), spec, ([[1]], [[np.int64(2)]])):
        assert remote.solve(game) == cournot.solve(game)


def test_frames_keep_their_labels(remote):
    first = pd.DataFrame([[3, -1], [-2, 1]], index=["U", "D"], columns=["L", "R"])
    second = pd.DataFrame([[0, 4], [1, 0]], index=["D", "U"], columns=["L", "R"])
    spec = cournot.spec({"kind": "normal", "payoffs": [first, second]})
    for game in (first, (first, second), spec, first.reset_index()):
        assert remote.solve(game) == cournot.solve(game)


def test_a_keyword_may_be_a_key_that_the_game_leaves_unset(remote):
    expected = cournot.solve({"kind": "chemin-de-fer", "decks": 1})
    assert remote.solve("chemin-de-fer", decks=1) == cournot.solve("chemin-de-fer", decks=1) == expected
    for solve in (remote.solve, cournot.solve):
        assert solve(cournot.spec("chemin-de-fer"), decks=1) == expected
        with pytest.raises(cournot.InputError, match="belongs in the game"):
            solve({"kind": "chemin-de-fer", "decks": 6}, decks=1)


def test_a_job_keeps_its_requests_own_verb(remote):
    job = remote.submit({"verb": "dominance", "game": "matching-pennies"}, key="étude")
    assert remote.result(job) == cournot.dominance("matching-pennies")


def test_the_results_of_a_cancelled_batch_end_in_an_error(remote):
    batch = remote.cancel(remote.submit_batch([ENDLESS]))
    with pytest.raises(cournot.ServiceError, match="cancelled with 1"):
        list(remote.results(batch))


def test_a_spoilt_key_is_never_quoted():
    cournot.Client(key="secret\r\n").close()
    with pytest.raises(cournot.InputError) as caught:
        cournot.Client(key="secret\nmore")
    assert "secret" not in str(caught.value)


def test_errors_are_the_librarys(remote):
    with pytest.raises(cournot.InputError, match="ragged") as caught:
        remote.solve([[1, 2], [3]])
    assert caught.value.pointer == "/game/matrix/1"


def test_a_submission_is_retried_under_one_key():
    keys = []

    class Flaky(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            keys.append(self.headers["idempotency-key"])
            if len(keys) > 1:  # The first is dropped with no answer.
                self.send_response(429 if len(keys) == 2 else 202)
                self.end_headers()
                self.wfile.write(b'{"id": "j", "status": "queued", "progress": 0, "created": ""}')

    with HTTPServer(("127.0.0.1", 0), Flaky) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with cournot.Client(f"http://127.0.0.1:{server.server_port}") as remote:
            assert remote.submit([[1]]).id == "j"
        server.shutdown()
    assert len(keys) == 3
    assert len(set(keys)) == 1


def test_the_warnings_from_reading_a_frame_are_kept(remote):
    frame = pd.DataFrame({"A": list("uudd"), "B": list("lrlr"), "a": [1, 0, 0, 2], "b": [2, 0, 0, 1]})
    answer = remote.solve(frame)
    assert answer == cournot.solve(frame)
    assert answer.warnings[0].startswith("Each row was read")
    for send in (remote.submit, lambda game: remote.solve(game, format="csv")):
        with pytest.warns(UserWarning, match="^Each row was read"):
            send(frame)
    with pytest.warns(UserWarning, match="^Line 2: Each row was read"):
        remote.submit_batch(["chicken", frame])


@pytest.mark.parametrize(
    ("actions", "mix"),
    [
        (["U", "D"], pd.Series({"D": 0.25, "U": 0.75})),
        ([1, 2], pd.Series({2: 0.25, 1: 0.75})),
        ([1, 2], pd.Series([0.75, 0.25])),
        (["U", "D"], pd.Series([0.75, 0.25], index=[8, 9])),
        (["1/2", "3"], {np.int64(3): 0.25, Fraction(1, 2): 0.75}),
    ],
)
def test_a_mix_is_matched_by_its_labels_if_it_has_any(remote, actions, mix):
    game = {"kind": "normal", "matrix": [[4], [0]], "actions": [actions, ["L"]]}
    for evaluate in (remote.evaluate, cournot.evaluate):
        assert evaluate(game, {"Row": mix}).payoffs["Row"] == 3


@pytest.mark.parametrize(
    "index", [["p", "q"], pd.Index([0, 1], name="row"), pd.date_range("2020", periods=2)]
)
def test_a_series_is_taken_in_order_if_its_labels_are_not_the_actions(remote, index):
    for solver in cournot, remote:
        assert solver.evaluate([[4], [0]], {"Row": pd.Series([0.75, 0.25], index)}).payoffs["Row"] == 3


def test_counts_in_a_series_keep_their_labels(remote):
    counts = {"Row": pd.Series(["defect"] * 3 + ["cooperate"]).value_counts()}
    assert remote.fit("prisoners-dilemma", counts) == cournot.fit("prisoners-dilemma", {"Row": [1, 3]})
