import datetime
import io
import zipfile
from fractions import Fraction

import openpyxl
import pytest

import cournot
from cournot.games.formats.detection import is_spec
from cournot.games.formats.tables import workbook
from cournot.games.formats.tables.delimited import read_rows
from tests.games.formats.samples import built, essence, matrices, refusal, sample

HALVES = [[Fraction(3, 2), -2], [Fraction(-1, 4), 1200]]
BATTLE = [[[3, 0], [0, 2]], [[2, 0], [0, 3]]]


def test_rows_carry_their_line_and_lose_their_padding():
    rows = read_rows('A title, with a comma\r\n\r\n;2;3;\r\n A,7 ;"D\ns";S;\r\n;;;\r\nlast;H;H;')
    assert rows == [
        (1, ["A title, with a comma"]),
        (3, ["", "2", "3"]),
        (4, ["A,7", "D\ns", "S"]),
        (7, ["last", "H", "H"]),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2\n-0.25,1200",
        "1.5\t-2\n-.25\t1.2e3\n",
        "1,5;-2\r\n-0,25;1200\r\n",
        "1,5\t-2\n-0,25\t1200",
        "1,5;-2\n-0,25;1.200",
        "1,5;-2\n-0,25;1\xa0200",
        '1.5,-2\n-0.25,"1,200"',
        "3/2,−2\n–1/4,1200",
        "1 1/2,-2\n-¼,１２００",
        "150%,-200%\n-25 %,1200",
        '$1.50,-$2\n-$0.25,"$1,200.00"',
        "  1.5   -2\n-0.25 1200\n",
        "# saved by numpy\n1.5e+00 -2.0e+00\n-2.5e-01 1.2e+03\n",
        "sep=;\n1.5;-2\n-0.25;1200",
        "A title\n\n1.5,-2\n\n-0.25,1200\n,\n",
        "Prices, revised\n\n1,5;-2\n-0,25;1200",
        ",,\n,1.5,-2\n,-0.25,1200",
        "L,R\n1.5,-2\n-0.25,1200",
        "U,1.5,-2\nD,-0.25,1200",
        ",0,1\n0,1.5,-2\n1,-0.25,1200",
        "Bid,1,2\n1,1.5,-2\n2,-0.25,1200",
        "Row\\Col,10,5\nU,1.5,-2\nD,-0.25,1200",
    ],
)
def test_every_spelling_of_a_zero_sum_table_gives_the_same_payoffs(text):
    game = built(text)
    assert matrices(game) == [HALVES, [[-cell for cell in row] for row in HALVES]]
    assert not game.warnings


@pytest.mark.parametrize(
    "text",
    [
        '"3,2","0,0"\n"0,0","2,3"',
        "(3, 2),(0, 0)\n(0, 0),(2, 3)",
        "[3, 2],[0, 0]\n[0, 0],[2, 3]",
        "(3,2);(0,0)\n(0,0);(2,3)",
        "(3, 2) (0, 0)\n(0, 0) (2, 3)",
        "3;2,0;0\n0;0,2;3",
        "U,3;2,0;0\nD,0;0,2;3",
        ",L,R\nU,3;2,0;0\nD,0;0,2;3",
        "3;2\t0;0\n0;0\t2;3",
        '"3;2";"0;0"\n"0;0";"2;3"',
        "3, 2;0, 0\n0, 0;2, 3",
        "3,2 0,0\n0,0 2,3",
        "(3,0; 2,0)\t(0; 0)\n(0; 0)\t(2; 3)",
        "| | L | R |\n|---|:-:|--:|\n| U | 3, 2 | 0, 0 |\n| D | 0, 0 | 2, 3 |",
        ',,Bob,\n,,L,R\nAnn,U,"3,2","0,0"\n,D,"0,0","2,3"',
    ],
)
def test_every_spelling_of_pairs_gives_the_same_payoffs(text):
    game = built(text.encode())
    assert matrices(game) == BATTLE
    assert not game.warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("above", ["", "Payoffs\r\n", "Game: café;;\r\n;;\r\n", "Source;lab\r\n\r\n"])
def test_encodings_and_titles_change_nothing(encoding, above):
    game = built(f"{above};thé;café\r\nœuf;1,5;-2\r\n;;\r\nx €;-0,25;1200\r\n".encode(encoding))
    assert matrices(game)[0] == HALVES
    assert game.form.actions == (("œuf", "x €"), ("thé", "café"))


@pytest.mark.parametrize("title", ["Title: battle of the sexes", "Game: opera\n", "Payoffs:"])
@pytest.mark.parametrize(
    "table",
    [
        "  (3, 2)  (0, 0)\n  (0, 0)  (2, 3)\n",
        "    ,L,R\n    U,3;2,0;0\n    D,0;0,2;3\n",
        "  | | L | R |\n  |---|---|---|\n  | U | 3, 2 | 0, 0 |\n  | D | 0, 0 | 2, 3 |\n",
    ],
)
def test_a_table_may_be_indented_under_a_title_with_a_colon(title, table):
    assert matrices(built(f"{title}\n{table}".encode())) == BATTLE


@pytest.mark.parametrize(
    "text",
    [
        "Player: |\n  hard 9, 2\n  hard 10, 3\n",
        "Row:\n  up 1: 0.5\n  up 2: 0.5\n",
        "matrix:\n  - 1, 2\n  - 3, 4\n",
        "matrix: [[1,\n  2, 3], [4,\n  5, 6]]\n",
        "title: a game of\n  about 2 players\n  and 3 rounds\nkind: chicken\n",
    ],
)
def test_numbers_that_are_indented_in_yaml_are_no_table(text):
    assert is_spec(text)


def test_a_header_may_lack_its_corner_or_name_the_players_there():
    assert built("L,R\nU,1,5\nD,3,4").form.actions == (("U", "D"), ("L", "R"))
    assert built("Ann \\ Bob,L,R\nU,1,5\nD,3,4").players == ("Ann", "Bob")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",L,R\nU,1,2-Jan\nD,3,4", 'line 2, column 3: "2-Jan" is a date'),
        (",L,R\nU,01. Feb,03. Apr\nD,3,4", "is a date"),
        ("1/2/2025,1\n3,4", "is a date"),
        ("1,2025-01-02\n3,4", "is a date"),
        ("1,#DIV/0!\n3,4", "spreadsheet's error"),
        ("1,,2\n3,4,5", "line 1, column 2: this cell is empty"),
        (",-2\n-3,4\n0,1", "an empty cell is not a payoff"),
        ("about 1,7,2\n3,4,5\n0,1,2", '"about 1" is not a payoff'),
        ("1,2\nx,4\n5,6", '"x" is not a payoff'),
        ("1,2\n3,4,5\n6,7,8", "line 1 has 2 payoff(s)"),
        ("1,2,3\n4,5,6\n7,8", "line 3 has 2 payoff(s)"),
        (",L,R\nU,?,?\nD,3,4", "holds no payoff"),
        (",L,R\nU,1,2\nD,?,?", "holds no payoff"),
        (",L,R\nU,1,2\n\n,L,R\nU,3,4", "one table"),
        (",L,R\nU,3,2,0,0\nD,0,0,2,3", "in brackets"),
        ('"3,3","0,5"\n"5,0",1', "is one payoff"),
        ("(1, 2),3\n(4, 5),(6, 7)", "is one payoff"),
        ('"1,2,3","4,5,6"\n"1,2,3","4,5,6"', "not a pair"),
        ("1,5;2,5\n3,5;4,5", "ambiguous"),
        ("1;2,5;3\n4;5,5;6", "ambiguous"),
        ("1,200\t3\n4\t5", "ambiguous"),
        ("1,5;2.5\n3;4", "decimal mark"),
        ('1,2\n"3,4\n5,6', "line 2: a quotation mark"),
        ("1,1e9999\n2,3", "digits"),
        (",L,R\n", "no game"),
        ("42", "no game"),
        ("1,5\n3,4\n\n7,0\n0,7", "line 4 starts a second table"),
    ],
)
def test_what_is_broken_or_ambiguous_is_refused_by_its_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("text", "payoffs", "note"),
    [
        ("3,2;0,0\n0,0;2,3", BATTLE[0], "read as pairs"),
        ("3,2\t0,0\n0,0\t2,3", BATTLE[0], "read as pairs"),
        ('"1,5",-2\n"-0,25",1200', HALVES, "decimal"),
        ("1.5,(2)\n(0.25),1200", HALVES, "negative"),
        ('7,"1,200"\n3,4', [[7, 1200], [3, 4]], "thousands"),
        ("7;1.500\n3;4", [[7, Fraction(3, 2)], [3, 4]], "decimal point"),
        (",L,R,Total\nU,1,5,6\nD,3,4,7\nTotal,4,9,13", [[1, 5], [3, 4]], "summary"),
        (",L,R,Notes\nU,1,5,ok\nD,3,4,ok", [[1, 5], [3, 4]], "left out"),
        ("L,R,\n1,5,U\n3,4,D", [[1, 5], [3, 4]], "name the rows"),
        (",L,R\n,(usd),(usd)\nU,1,5\nD,3,4", [[1, 5], [3, 4]], "two rows of headings"),
        ("1,5\n3,4\nSource: a lab", [[1, 5], [3, 4]], "under the table"),
        ("Version,3\n,L,R\nU,1,5\nD,3,4", [[1, 5], [3, 4]], "title"),
        ("0,1,2\n5,7,6", [[0, 1, 2], [5, 7, 6]], '"labels" to "columns"'),
        ("Move,L,R\n1,5,7\n2,8,6", [[1, 5, 7], [2, 8, 6]], '"labels" to "both"'),
        ("Ann \\ Bob,L,R,Total\nU,1,5,6\nD,3,4,7\nTotal,4,9,13", [[1, 5], [3, 4]], "summary"),
        (",L,R,Min\nU,1,5,1\nD,3,4,3\nMax,3,5", [[1, 5], [3, 4]], "summary"),
        (";L;R;Mittelwert\nU;1;5;3\nD;3;4;3,5", [[1, 5], [3, 4]], "summary"),
        ("Price,Low,High\n$10,3,-1\n$25,-2,1", [[10, 3, -1], [25, -2, 1]], '"labels" to "both"'),
        ("0,1\n3,-1\n-2,1", [[0, 1], [3, -1], [-2, 1]], '"labels" to "columns"'),
        (",L,R\nU,1,5\nD,3,4\n,,\nq,0,1", [[1, 5], [3, 4], [0, 1]], "one table"),
        ('"V1" "V2"\n"1" 3 -1\n"2" -2 1', [[3, -1], [-2, 1]], "no heading"),
        ("3,5 1,5\n1,5 2,5", [[3, 1], [1, 2]], "read as pairs"),
        ("1,53,4", [[1, 53, 4]], "--data-binary"),
    ],
)
def test_a_guess_is_never_silent(text, payoffs, note):
    game = built(text)
    assert matrices(game)[0] == payoffs
    assert note in " ".join(game.warnings)


@pytest.mark.parametrize("corner", ["", "Ann \\ Bob"])
def test_an_action_named_like_a_summary_stays_if_its_numbers_are_none(corner):
    game = built(f"{corner},Low,Mid,Max\nLow,1,5,2\nMid,3,4,7\nMax,0,9,1")
    assert (game.form.shape, list(game.warnings)) == ((3, 3), [])


@pytest.mark.parametrize(
    "header", [",L,,R,", ",L,,R,\n,Ann,Bob,Ann,Bob", "A title\n,L,L,R,R\n,Ann,Bob,Ann,Bob\n"]
)
def test_a_heading_over_two_columns_makes_them_a_pair(header):
    game = built(f"{header}\nU,3,2,0,0\nD,0,0,2,3")
    assert (matrices(game), game.form.actions) == (BATTLE, (("U", "D"), ("L", "R")))
    assert game.players == (("Ann", "Bob") if "Ann" in header else ("Row", "Column"))
    assert "spans two columns" in game.warnings[0]


def test_a_hint_keeps_columns_apart():
    game = built(",Boom,,Bust\n,High,Low,High,Low\nU,5,3,-1,-2\nD,1,1,0,0", cells="numbers")
    assert game.form.shape == (2, 4)


@pytest.mark.parametrize("name", ["Total", "Max", "Summer", "'Sum", "# c", "[x"])
def test_an_exported_action_of_any_name_reads_back(name):
    actions = [["a", "b", name]] * 2
    spec = {
        "kind": "normal",
        "players": [name, "B"],
        "actions": actions,
        "matrix": [[0, 1, 1], [1, 0, 1], [1, 1, 2]],
    }
    game = built(cournot.convert(spec, "csv").encode())
    assert (game.players[0], list(map(list, game.form.actions)), list(game.warnings)) == (name, actions, [])


def test_an_accountants_zero_is_read():
    assert matrices(built(" $ -   , $3.00 \n $2.00 , $ -   "))[0] == [[0, 3], [2, 0]]


@pytest.mark.parametrize(
    ("text", "hints", "payoffs"),
    [
        ("1,5;2,5\n3,5;4,5", {"cells": "Pairs"}, [[1, 2], [3, 4]]),
        ("1,5;2,5\n3,5;4,5", {"cells": "numbers"}, [[1.5, 2.5], [3.5, 4.5]]),
        ("1;2,5;3\n4;5,5;6", {"delimiter": "semicolon"}, [[1, 2.5, 3], [4, 5.5, 6]]),
        ("1;2,5;3\n4;5,5;6", {"delimiter": ","}, [[1, 5], [4, 5]]),
        ("1,500\t3\n4\t5", {"decimal": "comma"}, [[1.5, 3], [4, 5]]),
        ("1,500\t3\n4\t5", {"decimal": "point"}, [[1500, 3], [4, 5]]),
        ("0,1,2\n5,7,6", {"labels": "columns"}, [[5, 7, 6]]),
        ("0,1,2\n5,7,6", {"labels": "none"}, [[0, 1, 2], [5, 7, 6]]),
        ("0,1,2\n5,7,6", {"labels": "rows"}, [[1, 2], [7, 6]]),
        ("Move,L,R\n1,5,7\n2,8,6", {"labels": "both"}, [[5, 7], [8, 6]]),
    ],
)
def test_a_hint_settles_the_doubt(text, hints, payoffs):
    game = built(text, **hints)
    assert matrices(game)[0] == payoffs
    assert not game.warnings


def book(formats=(), **sheets):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for title, rows in sheets.items():
        sheet = made.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for place, shown in formats:
            sheet[place].number_format = shown
    content = io.BytesIO()
    made.save(content)
    return content.getvalue()


def repacked(content, change):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "worksheets/" in name else old.read(name))
    return packed.getvalue()


def test_a_workbook_gives_the_same_game_as_its_csv():
    rows = [["A title"], [], *(row.cells for row in read_rows(sample("pairs.csv")))]
    game = built(book(About=[["no numbers here"]], Game=rows))
    assert essence(game.form) == essence(built(sample("pairs.csv")).form)
    assert not game.warnings


def test_a_workbook_gives_numbers_as_they_are_shown():
    content = book([("A1", "# ?/?"), ("B1", "0%")], Game=[[1 / 3, 0.07], [0.1 + 0.2, "2/7"]])
    assert matrices(built(content))[0] == [
        [Fraction(1, 3), Fraction(7, 100)],
        [Fraction(3, 10), Fraction(2, 7)],
    ]


def test_empty_cells_with_a_format_are_no_part_of_a_workbook(monkeypatch):
    monkeypatch.setattr(workbook.limits, "PAYOFFS", 1000)
    content = book([(f"XFD{line}", "0.00") for line in range(1, 9)], Game=[[None, 1, 5], [None, 3, 4]])
    assert matrices(built(content))[0] == [[1, 5], [3, 4]]


def test_a_date_in_a_workbook_is_named_as_the_cause():
    assert "line 2, column 1" in (message := refusal(book(Game=[[1, 2], [datetime.date(2025, 1, 2), 4]])))
    assert "is a date" in message


def test_formulas_without_values_are_mentioned():
    assert "no saved value" in built(book(Game=[[3, -1], [-2, 1], ["=A1*2", "=B1*2"]])).warnings[0]


def test_a_second_sheet_of_numbers_is_mentioned_and_can_be_chosen():
    content = book(One=[[1, 5], [3, 4]], Two=[[7, 0], [0, 7]])
    assert '"Two"' in built(content).warnings[0]
    assert matrices(built(content, sheet="two"))[0] == [[7, 0], [0, 7]]
    assert "unknown sheet" in refusal(content, sheet="Three")


def test_a_workbook_cannot_claim_or_unpack_to_a_vast_size(monkeypatch):
    content = book(Game=[[1, 5], [3, 4]])
    assert matrices(built(repacked(content, lambda xml: xml.replace(b"A1:B2", b"A1:XFD1048576"))))[0] == [
        [1, 5],
        [3, 4],
    ]
    assert "rows is over" in refusal(
        repacked(content, lambda xml: xml.replace(b'row r="2"', b'row r="99999999999"'))
    )
    monkeypatch.setattr(workbook, "UNPACKED_BYTES", 10**6)
    assert "unpacked" in refusal(repacked(content, lambda xml: xml + b" " * 10**6))


def test_a_damaged_workbook_is_called_so():
    content = book(Game=[[1, 5], [3, 4]])
    assert "damaged" in refusal(content[:-100])
    assert "damaged" in refusal(repacked(content, lambda xml: xml[:-30]))


@pytest.mark.parametrize("cell", ["3€50", "$3$2"])
def test_a_currency_sign_between_digits_is_not_dropped(cell):
    assert "is not a number" in refusal(f"{cell},2\n1,4")
