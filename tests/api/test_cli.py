import json
import subprocess
import sys

import pytest

import cournot
from tests.support import eventually, serving

TABLE = json.dumps({"kind": "normal", "matrix": [[-3, 2], [1, -1]]})
RULE = "4,4,5,5,6,6,7,7,3,4,6"


def test_json_output_is_the_http_answer(command):
    done = command("solve", "chemin-de-fer", "--set", "decks=6", "--json", "--numbers", "fraction")
    assert done.stdout == cournot.solve({"kind": "chemin-de-fer", "decks": 6}).to_json("fraction") + "\n"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("solve chemin-de-fer", "6 S S S S S S D D S S 859/2288"),
        ("reaction chemin-de-fer --player banco", f"951/176 64/11 5.8181818 {RULE} 6|stand"),
        (f"evaluate chemin-de-fer --policy Punto=6 --policy Banco={RULE}", "Punto -4560/371293"),
        ("best-response chemin-de-fer --player Banco --policy 5.5", "Y = 4, 4, 5, 5, 6, 6, 7, 7, 3, 4, 6"),
        ("advise chemin-de-fer --at 7", "Punto at 7"),
        ("simulate - --rounds 1e4 --seed 3", "10,000 rounds, seed 3"),
        (
            "sweep chemin-de-fer --vary commission=0,0.05",
            "0.05 -0.01279912 -0.010199092 0.8364486 0.37543706",
        ),
        ("solve - --set matrix.0.0=5", "Row 2"),
        ("reaction - --player Row", "0 4/7 0.57142857 2 Row"),
        ("games", "chemin-de-fer Chemin de Fer"),
        ("games contest", "Source: Tullock"),
        ("games contest --rules", "def game("),
        ("games chemin-de-fer", 'decks "infinite"'),
    ],
)
def test_each_verb_prints_tables_for_people(command, line, shown):
    done = command(*line.split(), stdin=TABLE)
    assert done.returncode == 0, done.stderr
    assert shown in " ".join(done.stdout.split())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve chemin-de-fer --set dekcs=6", 'did you mean "decks"'),
        ("solve chemin-de-fere", 'did you mean "chemin-de-fer"'),
        ("solve missing.json", "cannot read missing.json"),
        ("solve chemin-de-fer --set decks", "KEY=VALUE"),
        ("evaluate chemin-de-fer --policy 6", "PLAYER=POLICY"),
    ],
)
def test_bad_input_exits_with_2_and_the_services_words(command, line, words):
    done = command(*line.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_running_out_of_time_exits_with_1(command):
    assert command("simulate", "chemin-de-fer", "--rounds", "1e12", "--time-limit", "0.1").returncode == 1


def test_labels_cannot_drive_the_terminal(command):
    spec = {"kind": "normal", "matrix": [[1]], "players": ["[red]a[/]", "\x1b[2Jb"]}
    shown = command("solve", "-", stdin=json.dumps(spec)).stdout
    assert "[red]a[/]" in shown
    assert "\x1b" not in shown


def test_a_small_game_loads_no_heavy_library():
    line = [sys.executable, "-X", "importtime", "-m", "cournot", "solve", "-"]
    log = subprocess.run(line, input=TABLE, capture_output=True, text=True, check=True).stderr
    loaded = {row.rpartition("|")[2].strip() for row in log.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "flint", "highspy", "scipy", "fastapi", "nashpy", "httpx", "dbos"}


def test_a_server_that_is_stopped_as_it_announces_itself_ends_cleanly(tmp_path):
    with serving(COURNOT_HOME=str(tmp_path)) as (_, server):
        server.terminate()
        eventually(lambda: server.poll() is not None)
    assert server.returncode == 0
