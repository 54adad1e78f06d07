import csv
import io
import json
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from typer.testing import CliRunner

from cournot.api.cli.commands import application
from tests.api.server.jobs.queueing import ENDLESS, TABLE, jsonl, numbered_games
from tests.support import FIXTURES, eventually, fixture


@pytest.fixture(params=["locally", "on a service"])
def where(request, client):
    return [] if request.param == "locally" else ["--server", str(client.base_url)]


@pytest.fixture
def batch(monkeypatch):
    """`cournot batch` in this process, so that runs share one fork server."""
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # A run would set this, and leave it set.

    def run(*arguments, stdin=None):
        return CliRunner().invoke(application(), ["batch", *map(str, arguments)], input=stdin)

    return run


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


def test_a_bad_line_fails_alone_and_sets_the_exit_status(command, where):
    lines = [{"id": 'a,"error":', "game": TABLE}, "", "{oops", {**ENDLESS, "time_limit": 0.1}, TABLE]
    done = command("batch", "-", "--numbers", "fraction", *where, stdin=jsonl(lines))
    first, broken, slow, last = parsed(done.stdout)
    assert (done.returncode, "2 of 4 requests failed" in done.stderr) == (1, True)
    assert first["result"] == last["result"]
    assert last["result"]["equilibria"][0]["payoffs"]["Row"] == "-1/7"
    assert ("line 3" in broken["error"]["detail"], slow["error"]["status"], last["id"]) == (True, 504, 5)


def test_a_folder_or_a_glob_gives_a_line_for_each_file(batch, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(TABLE, indent=1))
    (tmp_path / "b.json").write_text("{broken")
    (tmp_path / "c.csv").write_text("-3,2\n1,-1\n")
    found = parsed(batch(tmp_path).stdout)
    assert [(r["id"].rpartition("/")[2], "result" in r) for r in found] == [
        ("a.json", True),
        ("b.json", False),
        ("c.csv", True),
    ]
    assert parsed(batch(tmp_path / "*.json").stdout) == found[:2]


def test_a_grid_comes_out_as_a_spreadsheet(batch):
    done = batch("chemin-de-fer", "--vary", "commission=0,0.05", "--format", "csv", "--numbers", "fraction")
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert done.exit_code == 0
    assert [(row["commission"], Fraction(row["policy.Punto"]) - 5) for row in rows] == [
        ("0", Fraction(9, 11)),
        ("0.05", Fraction(179, 214)),
    ]


def test_a_grid_varies_the_options_of_a_verb_and_of_a_kind_beside_the_games_keys(batch):
    grid = ["--vary", "rounds=10,20", "--vary", "bankroll=50", "--vary", "decks=1"]
    done = batch("chemin-de-fer", "--verb", "simulate", *grid, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert [(row["rounds"], row["error"]) for row in rows] == [("10", ""), ("20", "")]
    assert all(row["report.risk.risk_of_ruin"] for row in rows)


def test_a_grid_makes_room_for_a_varied_chance_as_a_sweep_does(batch, tmp_path):
    root = {"chance": {"x": 0.5, "y": 0.5}, "moves": {"x": {"payoffs": [4]}, "y": {"payoffs": [0]}}}
    (path := tmp_path / "tree.json").write_text(
        json.dumps({"kind": "extensive", "players": ["A"], "root": root})
    )
    done = batch(path, "--vary", "root.chance.x=1/4,2", "--format", "csv", "--numbers", "fraction")
    good, bad = csv.DictReader(io.StringIO(done.stdout))
    assert good["payoffs.A"] == "1"
    assert "the chances sum to 2.5" in bad["error"]


def test_no_label_becomes_a_formula(batch):
    done = batch("-", "--format", "csv", stdin=jsonl([{"id": "=1+1\x1b", "game": TABLE}]))
    (row,) = csv.DictReader(io.StringIO(done.stdout))
    assert (row["id"], float(row["payoffs.Row"])) == ("'=1+1\\x1b", -1 / 7)


def test_an_interrupted_run_goes_on_where_it_stopped(command, where, tmp_path):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text(jsonl(numbered_games(3000)))
    with subprocess.Popen([sys.executable, "-m", "cournot", "batch", source, "-o", output, *where]) as first:
        eventually(lambda: output.exists() and output.stat().st_size > 1000)
        first.kill()
    with output.open("a") as file:
        file.write('{"id": "torn')
    done = command("batch", source, "-o", output, *where)
    assert (done.returncode, "Resumed after" in done.stderr) == (0, True)
    assert [r["id"] for r in parsed(output.read_text())] == [f"g{i}" for i in range(3000)]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]


@pytest.mark.parametrize(("run", "total"), [("lines", 4), ("grid", 4), ("files", 5)])
def test_a_run_that_the_first_release_left_half_done_is_finished(command, tmp_path, monkeypatch, run, total):
    monkeypatch.chdir(shutil.copytree(FIXTURES / "journal", tmp_path / "copy"))
    arguments = fixture("journal/runs.json")["arguments"][run]
    done = command("batch", *arguments)
    assert (done.returncode, "Resumed after 2" in done.stderr) == (0, True), done.stderr
    text = Path(arguments[-1]).read_text(encoding="utf-8")
    records = list(csv.DictReader(io.StringIO(text))) if run == "grid" else parsed(text)
    assert len({record["id"] for record in records}) == len(records) == total


def test_the_output_may_not_be_the_input(command, tmp_path):
    source = tmp_path / "in.jsonl"
    source.write_text(jsonl([TABLE]))
    assert command("batch", source, "-o", source).returncode == 2
    assert command("batch", tmp_path, "-o", source).returncode == 2
    with source.open() as lines:
        line = [sys.executable, "-m", "cournot", "batch", "-", "-o", source]
        assert subprocess.run(line, stdin=lines, capture_output=True).returncode == 2
    assert source.read_text() == jsonl([TABLE])


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_earlier_results_among_the_sources_are_passed_over(batch, tmp_path, name):
    (tmp_path / "a.json").write_text(json.dumps(TABLE))
    runs = [(batch(tmp_path, "-o", tmp_path / name).exit_code, (tmp_path / name).read_text()) for _ in "12"]
    assert runs == [(0, runs[0][1])] * 2


def test_a_run_that_never_starts_leaves_earlier_results_alone(command, tmp_path):
    output = tmp_path / "out.jsonl"
    output.write_text("earlier\n")
    assert command("batch", "kuhn-poker", "-o", output, "--server", "http://127.0.0.1:no").returncode == 2
    assert output.read_text() == "earlier\n"
    assert command("batch", "kuhn-poker", "-o", output).returncode == 0
    assert [r["id"] for r in parsed(output.read_text())] == ["kuhn-poker"]


def test_an_unfinished_run_is_shared_with_no_other_and_discarded_only_on_request(command, tmp_path):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text(jsonl([TABLE, ENDLESS]))
    with subprocess.Popen([sys.executable, "-m", "cournot", "batch", source, "-o", output]) as first:
        eventually(lambda: output.exists() and output.read_text())
        meanwhile = command("batch", source, "-o", output)
        first.kill()
    assert "another run" in meanwhile.stderr
    assert "--restart" in command("batch", "kuhn-poker", "-o", output).stderr
    assert [r["id"] for r in parsed(output.read_text())] == [1]
    assert command("batch", "kuhn-poker", "-o", output, "--restart").returncode == 0


def test_among_several_files_each_fault_and_line_is_named_by_its_file(batch, tmp_path):
    (tmp_path / "a.json").write_text('[{"game": "kuhn-poker"},\n{"game":]')
    (tmp_path / "b.jsonl").write_text(jsonl([TABLE, "{oops", {"id": "own", "game": TABLE}]))
    (tmp_path / "c.json").write_text('{"kind": "chemin-de-fer", "vary": {"decks": [1]}}')
    found = parsed(batch(tmp_path).stdout)
    assert [(r["id"].rpartition("/")[2], "result" in r) for r in found] == [
        ("a.json", False),
        ("b.jsonl:1", True),
        ("b.jsonl:2", False),
        ("own", True),
        ("c.json:decks=1", True),
    ]
    (swept,) = parsed(batch(tmp_path / "c.json", "--verb", "sweep").stdout)
    assert len(swept["result"]["points"]) == 1


def test_pipes_serve_as_source_and_output(command):
    done = command("batch", "/dev/stdin", "-o", "/dev/stdout", stdin=jsonl([TABLE, TABLE]))
    assert [r["id"] for r in parsed(done.stdout)] == [1, 2]
    assert ["result" in r for r in parsed(command("batch", "/dev/stdin", stdin="1,0\n0,1\n").stdout)] == [
        True
    ]


def test_a_json_list_and_commented_lines_are_the_same_batch(batch):
    requests = [{"id": name, "game": TABLE} for name in "ab"]
    listed = batch("-", stdin=json.dumps(requests, indent=1))
    commented = batch("-", stdin=jsonl(["# two games", *requests]))
    assert (listed.exit_code, len(parsed(listed.stdout)), listed.stdout) == (0, 2, commented.stdout)
