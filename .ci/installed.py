"""Run by the Python of a fresh environment: the installed wheel is whole, and each of its libraries works.

The environment has the lowest versions that pyproject.toml allows. The tests cover the pinned ones.
"""

import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import httpx
import openpyxl

import cournot

checkout, installed = Path(sys.argv[1]), Path(cournot.__file__).parent
assert checkout not in installed.parents, f"imported the checkout, not the wheel: {installed}"

listed = subprocess.check_output(["git", "ls-files", "api", "games", "solver"], cwd=checkout, text=True)
absent = [name for name in listed.splitlines() if not (installed / name).exists()]
assert not absent, f"the wheel lacks {absent}"

os.environ.update(COURNOT_HOME=str(Path("home").resolve()), COURNOT_LOG_LEVEL="warning")
COMMAND = Path(sys.executable).with_name("cournot")
MATRIX = [[-3, 2], [1, -1]]


def command(*arguments: str) -> str:
    return subprocess.check_output([COMMAND, *arguments], text=True, timeout=300)


assert "serve" in command("--help")
shown = command("solve", "chemin-de-fer")
assert "9/11" in shown
assert "859/2288" in shown

workbook = openpyxl.Workbook()
for row in MATRIX:
    workbook.active.append(row)
workbook.save("game.xlsx")
Path("game.yaml").write_text(f"kind: normal\nmatrix: {MATRIX}")
assert command("batch", "game.xlsx", "game.yaml", "--numbers", "fraction").count('"Row":"-1/7"') == 2

# These reach PuLP, Nashpy, HiGHS, FLINT and a compiled kernel.
assert "ENDATA" in cournot.convert(MATRIX, "mps")
assert cournot.dynamics(MATRIX)
assert cournot.solve("kuhn-poker").equilibria[0].regret == 0
assert cournot.solve(MATRIX, concept="correlated").equilibria[0].regret == 0
assert cournot.solve([[(i * i + 3 * j * j + i * j) % 17 for j in range(25)] for i in range(25)]).equilibria
assert cournot.solve("contest").equilibria[0].payoffs["Rival 1"] == 9
assert cournot.simulate("chemin-de-fer", 1000)

with subprocess.Popen([COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
    try:
        url = next(word for word in server.stdout.readline().split() if "://" in word).rstrip(".")
        with cournot.Client(url) as client, httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
            assert client.result(client.submit(MATRIX)).equilibria[0].payoffs["Row"] == Fraction(-1, 7)
            http.post("/v1/solve", files={"file": Path("game.xlsx").read_bytes()}).raise_for_status()
            for path in ("/", "/openapi.json", "/v1/games", "/metrics", "/readyz"):
                http.get(path).raise_for_status()
    finally:
        server.terminate()
assert server.returncode == 0
