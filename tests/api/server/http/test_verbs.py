import json
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from select import select

import pytest

import cournot
from cournot.api.verbs.registry import VERBS
from tests.support import connected, eventually, serving

TABLE = {"kind": "normal", "matrix": [[-3, 2], [1, -1]]}
ENDLESS = {"game": "chemin-de-fer", "rounds": 10**12}


def problem(response, status):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    return response.json()["detail"]


@pytest.mark.parametrize("verb", VERBS)
def test_each_verb_answers_over_http_as_it_does_in_python(client, verb):
    example = VERBS[verb].request.example
    answer = getattr(cournot, verb.replace("-", "_"))(example)
    assert client.post(f"/v1/{verb}", json=example).text == answer.to_json(example.get("numbers", "decimal"))


def test_a_bare_spec_takes_its_options_from_the_query(client):
    answer = client.post("/v1/solve?numbers=fraction", content=json.dumps(TABLE)).json()
    assert answer["equilibria"][0]["payoffs"]["Row"] == "-1/7"


def test_chemin_de_fers_reactions_answer_a_plain_get(client):
    def get(query):
        return client.get(f"/v1/games/chemin-de-fer/reaction/{query}")

    assert get("banco?x=5.99").json()["policy"] == [4, 5, 5, 5, 6, 6, 7, 7, 3, 4, 7]
    assert get("banco?x=64/11").json()["indifferent"] == ["6|stand"]
    assert (
        get("punto?y=4,4,5,5,6,6,7,7,3,4,6&numbers=fraction&decks=8&commission=0.05").json()["policy"] == "6"
    )
    assert get("banco").json()["segments"][-1]["to"] == 8
    assert "X runs from 0 to 8" in problem(get("banco?x=9"), 422)
    assert "dekcs" in problem(get("banco?x=5&dekcs=2"), 422)


def test_the_kinds_are_listed_with_schemas_and_examples(client):
    kinds = {game["kind"]: game for game in client.get("/v1/games").json()["games"]}
    assert "commission" in kinds["chemin-de-fer"]["schema"]["properties"]
    assert all(game["examples"] and game["summary"] for game in kinds.values())


def test_a_nested_tree_may_be_a_thousand_moves_deep(client):
    opening = '{"player": "A", "moves": {"stop": {"payoffs": [0]}, "go": '
    root = opening * 1000 + '{"payoffs": [1]}' + "}}" * 1000
    body = f'{{"kind": "extensive", "players": ["A"], "root": {root}}}'
    assert client.post("/v1/solve", content=body).json()["equilibria"][0]["payoffs"] == {"A": 1}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('{"game": {"kind": "normal", "matrix": [[1, NaN]]}}', "/game/matrix/0/1: NaN"),
        ('{"kind": "normal", "matrix": [[1e999999999]]}', "/matrix/0/0"),
        ('{"game": {"kind": "normal"', "line 1, column 27"),
        ('{"game": "pyproject.toml"}', "unknown kind"),
        ('{"game": {"kind": "chemin-de-fer", "decks": 1e999999999}}', "/game/decks"),
        ('{"game": {"kind": "\\ud800"}}', "unknown kind"),
        ("{}", 'needs a "game"'),
    ],
)
def test_bad_input_gets_a_problem_that_names_it(client, body, words):
    assert words in problem(client.post("/v1/solve", content=body), 422)


def test_unknown_routes_and_methods_get_problems_too(client):
    assert "/v1/slove" in problem(client.post("/v1/slove"), 404)
    assert "GET" in problem(client.get("/v1/solve"), 405)


def test_a_request_out_of_time_points_to_jobs(client):
    assert "/v1/jobs" in problem(client.post("/v1/simulate", json={**ENDLESS, "time_limit": 0.1}), 504)


@contextmanager
def kept_busy(client, count):
    """The sockets of so many endless requests, which the service is working on. They are then abandoned."""

    def pending(number):
        eventually(lambda: f"cournot_pending_requests {number}.0" in client.get("/metrics").text)

    with ExitStack() as stack:
        connections = [HTTPConnection(client.base_url.host, client.base_url.port) for _ in range(count)]
        for connection in connections:
            stack.enter_context(closing(connection)).request("POST", "/v1/simulate", json.dumps(ENDLESS))
        pending(count)
        yield [connection.sock for connection in connections]
    pending(0)


def test_long_solves_block_no_other_request(client):
    with kept_busy(client, 3) as sockets:
        assert client.get("/healthz").status_code == 200
        uncached = {"Cache-Control": "no-cache"}
        assert client.post("/v1/solve", json={"game": "chemin-de-fer"}, headers=uncached).status_code == 200
        assert select(sockets, [], [], 0)[0] == []


def test_a_service_at_its_limits_refuses_and_recovers(tmp_path):
    limits = {"COURNOT_MAX_BODY_BYTES": "200", "COURNOT_PROCESSES": "1", "COURNOT_MAX_WAITING": "1"}
    with serving(COURNOT_HOME=str(tmp_path), **limits) as (url, _), connected(url) as client:
        assert "200 bytes" in problem(client.post("/v1/solve", content=" " * 201), 413)
        assert "200 bytes" in problem(client.post("/v1/solve", content=iter([b" " * 150] * 2)), 413)
        with kept_busy(client, 2):
            refused = client.post("/v1/simulate", json=ENDLESS)
        assert "busy" in problem(refused, 429)
        assert refused.headers["retry-after"]
        assert client.post("/v1/solve", json={"game": "chemin-de-fer"}).status_code == 200
