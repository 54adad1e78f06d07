"""What every view shares: taking things away, numbers, and calls that outlast a cut in the network."""

import io
import json
import random
from xml.etree import ElementTree

from PIL import Image

from tests.api.server.web.support import button, expect, saved
from tests.plain import random_table
from tests.support import eventually

BLANK = "/blackjack#drill"
"""A light page, from which to import the shared modules."""
ENDLESS = {
    "game": {"kind": "normal", "payoffs": random_table(random.Random(1), (2, 40, 40), 999)},
    "all": True,
}
START = """async (body) => {
    const { run } = await import("/static/shared/api.js");
    window.stages = [];
    window.control = new AbortController();
    const report = ({ stage }) => stages.push(stage);
    run({ path: "solve", body }, { signal: control.signal, report }, true)
        .catch((error) => (window.ended = error.name));
}"""


def test_a_table_is_taken_away_as_cells_markdown_and_latex(visit):
    page = visit("/#stud")
    button(page, "Export the table: Outcomes").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Copy").click()
    expect(button(dialog, "Copied")).to_be_visible()
    cells = page.evaluate("navigator.clipboard.readText()")
    assert cells.startswith("Outcome\tPays\tChance\tReturn\n")
    assert abs(sum(float(line.split("\t")[3]) for line in cells.splitlines()[1:]) + 0.052243) < 1e-6
    dialog.get_by_label("Markdown").check()
    name, content = saved(page, "Save .md")
    assert (name, content[:12], b"/" in content) == ("outcomes.md", b"### Outcomes", True)
    dialog.get_by_label("LaTeX").check()
    assert b"\\begin{tabular}{lrrr}" in saved(page, "Save .tex")[1]


def test_a_picture_is_taken_away_in_light_colours_with_its_legend(visit):
    page = visit("/#chemin-de-fer", color_scheme="dark")
    button(page, "Export the picture: Reaction curves").click()
    name, content = saved(page, "Save SVG")
    drawing = ElementTree.fromstring(content)
    assert name == "reaction-curves.svg"
    assert "Banco’s Y*(X)" in drawing.itertext()
    assert "rgb(31, 87, 195)" in {part.get("stroke") for part in drawing.iter()}
    image = Image.open(io.BytesIO(saved(page, "Save PNG")[1])).convert("RGB")
    assert image.width == 3 * int(drawing.get("width"))
    assert (31, 87, 195) in {colour for _, colour in image.getcolors(2**20)}


def test_a_rounded_number_never_looks_like_a_simpler_one(visit):
    cases = [
        ["brief", "14999/2500", "≈5.9996"],
        ["brief", "499999/1000000", "≈0.499999"],
        ["brief", "1234567/100", "≈12345.7"],
        ["brief", "12345678901", "12345678901"],
        ["brief", "1234567890123456789012.5", "≈1.235e+21"],
        ["typeset", "-610*t**12 - 3", "−610t¹² − 3"],
        ["decimal", "2/7", "0.2857"],
        ["decimal", "1/4", "0.25"],
        ["decimal", 0.1 + 0.2, "0.3"],
        ["percent", 0.00002, "0.002%"],
        ["percent", 0.99999, "99.999%"],
        ["percent", 0, "0.00%"],
    ]
    written = visit(BLANK).evaluate(
        """async (cases) => {
            const numbers = await import("/static/shared/numbers.js");
            return cases.map(([name, value]) => numbers[name](value));
        }""",
        cases,
    )
    assert written == [expected for _, _, expected in cases]


def test_a_decimal_comma_that_is_pasted_beside_plain_numbers_is_no_pair(visit):
    firsts = visit(BLANK).evaluate(
        """async (rows) => {
            const { FIRST } = await import("/static/workbench/game/game.js");
            const { pasted } = await import("/static/workbench/game/table.js");
            return rows.map((row) => pasted(FIRST.table, [row], 0, 0, 0).table.payoffs[0][0][0]);
        }""",
        [["1,5", "2"], ["1,5", "2,0"], ["1, 5", "2"]],
    )
    assert firsts == ["1,5", "1", "1"]


def test_a_job_outlasts_a_cut_and_is_cancelled_even_from_behind_one(visit, client):
    page = visit(BLANK, provoke="net::")
    submitted = []

    def lose_the_first_answer(route):
        response = route.fetch()
        submitted.append(json.loads(response.body())["id"])
        route.abort() if len(submitted) == 1 else route.fulfill(response=response)

    page.route("**/v1/jobs?*", lose_the_first_answer)
    with page.expect_response("**/v1/jobs/*"):
        page.evaluate(START, ENDLESS)
    first, second = submitted
    assert first == second

    page.evaluate("stages.length = 0")
    page.context.set_offline(True)
    eventually(lambda: page.evaluate("stages.filter((stage) => stage?.includes('service')).length > 1"))
    with page.expect_response("**/v1/jobs/*"):
        page.context.set_offline(False)
    assert page.evaluate("window.ended") is None

    page.route("**/v1/jobs/*", lambda route: route.abort())
    page.evaluate("control.abort()")
    eventually(lambda: page.evaluate("window.ended"))
    assert client.get(f"/v1/jobs/{first}").json()["status"] in ("queued", "running")
    page.context.new_page().goto(BLANK)
    assert eventually(lambda: client.get(f"/v1/jobs/{first}").json()["status"] == "cancelled")
