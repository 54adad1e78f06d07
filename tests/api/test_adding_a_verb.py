"""The verb of docs/adding-a-verb.md, added to a copy of the source as that page says."""

import json
import shutil
import subprocess
import sys

from tests.support import ROOT, connected, serving
from tests.test_docs import blocks

PROFILE = {"Row": ["1/3", "2/3"], "Column": [1, 0]}
CLIENT = f"""
import sys, cournot
from cournot.api.verbs.exploitability import exploitability
client = cournot.Client(sys.argv[1])
line = {{"verb": "exploitability", "game": "matching-pennies", "profile": {PROFILE}}}
(batched,) = client.results(client.submit_batch([line]))
local = exploitability("matching-pennies", {PROFILE})
assert local == client.exploitability("matching-pennies", {PROFILE}) == batched.result
print(repr(local))
assert "4/3" in str(batched.result) and "4/3" in local._repr_html_()
assert list(local.to_frame()["gap"]) == [4 / 3] and local.plot().axes
"""


def add_the_verb(package):
    shutil.copytree(ROOT / "api", package / "api", ignore=shutil.ignore_patterns("vendor"))
    for name in ("__init__.py", "__main__.py", "games", "solver"):
        (package / name).symlink_to(ROOT / "cournot" / name)
    page = ROOT / "docs" / "adding-a-verb.md"
    (source,), (line,) = blocks(page, "python"), blocks(page, "text")
    (package / "api/verbs/exploitability.py").write_text(source, encoding="utf-8")
    registry = package / "api/verbs/registry.py"
    text = registry.read_text(encoding="utf-8").replace("    solve = ", f"    {line}    solve = ")
    imported = "from cournot.api.verbs.exploitability import exploitability\n"
    registry.write_text(text.replace("\nVERBS: ", f"\n{imported}VERBS: "), encoding="utf-8")


def test_one_file_and_one_line_give_the_route_the_command_the_client_and_batches(
    tmp_path, monkeypatch, command
):
    add_the_verb(tmp_path / "cournot")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "profile.json").write_text(json.dumps(PROFILE))
    done = command(
        "exploitability", "matching-pennies", "--profile", "profile.json", "--combine", "mean", fresh=True
    )
    assert "2/3 0.66666667" in " ".join(done.stdout.split()), done.stderr
    with (
        serving(fresh=True, COURNOT_HOME=str(tmp_path), PYTHONPATH=str(tmp_path)) as (url, _),
        connected(url) as http,
    ):
        route = http.get("/openapi.json").json()["paths"]["/v1/exploitability"]["post"]
        example = route["requestBody"]["content"]["application/json"]["example"]
        assert http.post("/v1/exploitability", json=example).json() == {"gap": 2, "warnings": []}
        done = subprocess.run(
            [sys.executable, "-c", CLIENT, url], capture_output=True, text=True, timeout=120
        )
    assert done.stdout == "<Exploitability: gap=4/3>\n", done.stderr
