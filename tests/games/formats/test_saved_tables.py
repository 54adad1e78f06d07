"""Tables as programs print them and as people lay them out."""

import io
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import cournot
from tests.games.formats.samples import built, matrices, refusal

MATRIX = [[3, -1.5, 4], [-2, 1, 7]]
ARRAY = np.array(MATRIX)
FRAME = pd.DataFrame(ARRAY, ["Up", "Go down"], ["L", "M", "R"])
MATCHUPS = [[50, 40, 65], [60, 50, 45], [35, 55, 50]]


def saved(**options):
    text = io.StringIO()
    np.savetxt(text, ARRAY, **options)
    return text.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        str(ARRAY),
        repr(ARRAY),
        saved(),
        saved(delimiter=",", header="L,M,R"),
        str(FRAME),
        FRAME.to_csv(),
        pd.DataFrame(ARRAY).to_csv(),
        "A = [3 -1.5 4; -2 1 7];",
        "A = [3, -1.5, 4\n -2, 1, 7]",
        "A =\n\n    3.0000   -1.5000    4.0000\n   -2.0000    1.0000    7.0000\n",
        "     [,1] [,2] [,3]\n[1,]    3 -1.5    4\n[2,]   -2  1.0    7\n",
        '"","V1","V2","V3"\n"1",3,-1.5,4\n"2",-2,1,7\n',
        "       Col 1  Col 2  Col 3\n-----  -----  -----  -----\nRow 1   3  -1.5  4\nRow 2  -2     1  7",
        "+---+------+---+\n| 3 | -1.5 | 4 |\n+---+------+---+\n| -2 | 1 | 7 |\n+---+------+---+",
        "╒═══╤═══╤═══╕\n│ 3 │ -1.5 │ 4 │\n├───┼───┼───┤\n│ -2 │ 1 │ 7 │\n╘═══╧═══╧═══╛",
        "| |L|M|R|\n|-|-|-|-|\n|U|**3**|-1.5|4|\n|D|-2|1*|7|",
        "$\\begin{pmatrix} 3 & -\\frac{3}{2} & 4 \\\\ -2 & 1 & 7 \\end{pmatrix}$",
        "\\begin{tabular}{l|rrr}\n\\toprule\n& L & M & R \\\\ \\midrule\nU & $3$ & $-1.5$ & "
        "\\textbf{4} \\\\[2pt]\n\nD & -2 & 1 & 7 \\\\\n\\bottomrule\n\\end{tabular}",
    ],
)
def test_what_programs_print_is_read_without_remark(text):
    game = built(text.encode())
    assert (matrices(game)[0], list(game.warnings)) == (MATRIX, [])


@pytest.mark.parametrize(
    "text",
    [
        "\\begin{game}{2}{2}[Ann][Bob]\n& $L$ & $R$\\\\\n$U$ & $3,2$ & $0,1$\\\\\n"
        "$D$ & $0,0$ & $2,3$\n\\end{game}",
        "\\begin{tabular}{cc|c|c|}\n&& \\multicolumn{2}{c}{Player 2}\\\\\n&& L & R \\\\\\cline{3-4}\n"
        "\\multirow{2}*{Player 1} & U & $(\\underline{3},2^*)$ & (0,1)\\\\\n"
        "& D & (0,0) & (2,3)\n\\end{tabular}",
        "   L     R\nU  3, 2  0, 1\nD  0, 0  2, 3",
        "Ann,Bob,u,v\nU,L,3,2\nD,R,2,3\nU,R,0,1\nD,L,0,0",
    ],
)
def test_textbook_layouts_of_pairs_are_read(text):
    game = built(text.encode())
    assert matrices(game) == [[[3, 0], [0, 2]], [[2, 1], [0, 3]]]
    assert game.form.actions == (("U", "D"), ("L", "R"))


@pytest.mark.parametrize(
    ("text", "payoffs", "note"),
    [
        (saved(header="2 by 3"), MATRIX, "Line 1 was taken for a title"),
        (str(pd.DataFrame(ARRAY)), MATRIX, "one cell short"),
        (FRAME.to_csv(sep=";", decimal=","), MATRIX, "decimal comma"),
        (FRAME.stack().to_csv(), MATRIX, "an action of each player"),
        (FRAME.stack().reset_index(name="payoff").to_csv(), MATRIX, "an action of each player"),
        (
            ",a,b,p\n0,1,1,3\n1,1,2,5\n2,2,1,7\n3,2,2,1",
            [[1, 1, 3], [1, 2, 5], [2, 1, 7], [2, 2, 1]],
            "row numbers",
        ),
        (
            "a,b,p\n1,1,3\n1,2,5\n2,1,7\n2,2,1\n3,1,0",
            [[1, 1, 3], [1, 2, 5], [2, 1, 7], [2, 2, 1], [3, 1, 0]],
            '"3" against "2" has no rows',
        ),
        (",L,R\nU,1,2\nD,3,4\nU,5,6\nD,7,8", [[1, 2], [3, 4], [5, 6], [7, 8]], '2 rows are named "U"'),
        (",L,L,R,R\nU,3,2,0,0\nD,0,0,2,3", [[3, 2, 0, 0], [0, 0, 2, 3]], '2 columns are named "L"'),
        ("1,1,3\n1,2,5\n2,1,7\n2,2,1", [[1, 1, 3], [1, 2, 5], [2, 1, 7], [2, 2, 1]], "add a header"),
        ("# 5,6\n1,5\n3,4", [[1, 5], [3, 4]], "Line 1 was taken for a title"),
        ("Payoffs for game 1\n1 5\n3 4", [[1, 5], [3, 4]], "Line 1 was taken for a title"),
        (",L,R\nU,1,5\nD,3,4\nSource: Smith, 2020", [[1, 5], [3, 4]], "from line 4"),
        (",L,R\nU,1,5,,p = 0.5\nD,3,4", [[1, 5], [3, 4]], "from column 4"),
        (",,L,R\n5,U,1,5\n6,D,3,4", [[1, 5], [3, 4]], '"5" is beside'),
        (",L,R,Min,Max\nU,1,5,1,5\nD,3,4,3,4", [[1, 5], [3, 4]], '"Min" was taken for a summary'),
        ("\\begin{matrix}1&5\\\\\n% 7&8\\\\\n3&4\\end{matrix}", [[1, 5], [3, 4]], "Line 2 was left out"),
        (",L,R\nU,1,5\nD,3,4\n,4,9", [[1, 5], [3, 4], [4, 9]], "Line 4 has no name"),
        ("1,5,6\n3,4,7", [[1, 5, 6], [3, 4, 7]], "sum of the others"),
        (",L,R,Maximin\nU,1,5,1\nD,3,4,3", [[1, 5, 1], [3, 4, 3]], "calculation"),
        ("Price,10,20\nLow,1,5", [[10, 20], [1, 5]], '"labels" to "both"'),
        (",(1, 2)\nV,(3, 4)", [[3]], "name of an action"),
        ("Row 1 3\nRow 2 5", [[1, 3], [2, 5]], 'named "Row"'),
        ("7,2\n\n1,5\n3,4\n\n0,6", [[7, 2], [1, 5], [3, 4], [0, 6]], "gap before line 3"),
        ("1 200,3\n4,5", [[1200, 3], [4, 5]], "thousands"),
        ("3/3,0/5\n5/1,1/1", [[1, 0], [5, 1]], "fractions"),
        ("-3,0;2,0\n1,0;-1,0", [[-3, 2], [1, -1]], "only zeros"),
        ("0,5\t0,25\n0,75\t0,5", [[0.5, 0.25], [0.75, 0.5]], "only zeros"),
        ("3,5\t1,5\n4,5\t22", [[3.5, 1.5], [4.5, 22]], '"22" is no pair'),
        ("3,5;1,5\n4,5;22", [[3.5, 1.5], [4.5, 22]], '"22" is no pair'),
        ("2,1;0\n0;1,2", [[Fraction("2.1"), 0], [0, Fraction("1.2")]], '"0" is no pair'),
        ("Deck,a,b,c\na,,40,65\nb,60,,45\nc,35,55,\n", MATCHUPS, "filled with 50"),
        (",40,65\n60,,45\n35,55,", MATCHUPS, "filled with 50"),
        ("- 40 65\n60 - 45\n35 55 -", MATCHUPS, "filled with 50"),
        (",1,2,3\n1,X,40,65\n2,60,X,45\n3,35,55,X", MATCHUPS, "filled with 50"),
        (",a,b,c,Average\na,NA,40,65,52.5\nb,60,NA,45,52.5\nc,35,55,NA,45", MATCHUPS, "filled with 50"),
        (",40,65\n61,,45\n35,55,", [[50, 40, 65], [61, 50, 45], [35, 55, 50]], "filled with 50"),
        (",a,b\na,—,(3, 7)\nb,(7, 3),—", [[5, 3], [7, 5]], "filled with 5"),
        (",a,b\na,,1\nb,0,", [[0.5, 1], [0, 0.5]], "filled with 1/2"),
    ],
)
def test_a_guess_comes_with_a_warning(text, payoffs, note):
    game = built(text)
    assert matrices(game)[0] == payoffs
    assert note in " ".join(game.warnings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2\n3,0\n\n\n,,,,7\n", 'line 5, column 5: "7" stands apart'),
        ("1,2,,7\n3,0", 'line 1, column 4: "7" stands apart'),
        ("1,2\n3,0\n7", 'line 3, column 1: "7" stands apart'),
        ("1,2,,5,6\n3,4,,7,8", "line 1, column 4"),
        (",A,B,,see 6\nU,4,3,,see 8\nV,8,about 5,7", "line "),
        ("7\n\n1,2\n3,0", 'line 1: "7" is neither a title'),
        ("A =\n\n   1.0e+03 *\n\n  3.0 -1.2\n -2.0 1.1\n", "line 3"),
        ("3,x\n1,2\n4,5", 'line 1, column 2: "x" is not a payoff'),
        (str(pd.DataFrame(np.eye(99))), "line"),
        ("  [,1] [,2]\n[1,] 3 4\n  [,3] [,4]\n[1,] 5 6", "line 3: R has printed"),
        ("\\begin{matrix}1&2\\end{matrix}\n\\begin{matrix}3&4\\end{matrix}", "line 2 starts a second table"),
        ("\\begin{matrix}1&2\\\\\n3&2\\alpha\\end{matrix}", "line 2, column 2"),
        ("B = -\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix}", "negated or transposed"),
        ("\\left(\\begin{array}{cc}1&2\\\\3&4\\end{array}\\right)^T", "negated or transposed"),
        (
            FRAME.stack().to_csv(index_label=["a", "b"], header=["p"]) + "Up,L,9",
            '"Up" against "L" has 2 rows',
        ),
        (",a,b,c\na,,1,2\nb,3,,4\nc,5,6,", "line 2, column 2: the diagonal is blank"),
        (",a,b\na,,3\nb,4,", "do not imply"),
        (",a,b\nb,,3\na,7,", "different orders"),
    ],
)
def test_what_is_not_understood_is_refused_with_its_place(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("to", ["latex", "markdown"])
def test_our_own_printed_tables_read_back(to):
    spec = {"kind": "normal", "pairs": [[["1/3", 2], [0, -1]], [[0, 0], [2, 3]]]}
    assert matrices(built(cournot.convert(spec, to))) == matrices(cournot.spec(spec).build())


@pytest.mark.parametrize("written", ["to_string", "to_latex"])
@pytest.mark.parametrize("names", [["L", "M", "R"], ["10", "20", "30"]])
def test_a_frame_that_names_its_players(written, names):
    frame = pd.DataFrame(ARRAY, pd.Index(["1", "2"], name="Ann"), pd.Index(names, name="Bob"))
    game = built(getattr(frame, written)())
    assert (game.players, list(game.form.actions[1]), matrices(game)[0]) == (("Ann", "Bob"), names, MATRIX)


def test_numbered_actions_beside_a_players_name():
    game = built(",,Firm 2,,\n,,10,20,30\nFirm 1,10,3,-1.5,4\n,20,-2,1,7\n")
    assert (list(game.form.actions[0]), matrices(game)[0]) == (["10", "20"], MATRIX)


@pytest.mark.parametrize(
    "text",
    [
        "| | **L** | **R** |\n|-|-|-|\n| **U** | <u>3</u>, <u>2</u> | `0, 1` |\n"
        "| **D** | _0_, *0* | $\\frac{4}{2}, \\underline{3}$ |",
        "\\begin{tabular}{ccc} & L & R\\\\ \\rowcolor{gray!20} U & \\textcolor{red}{3},2 & 0,1\\\\"
        "D & 0,0 & $\\bm{2},{\\color[gray]{0.5}3}$\\end{tabular}",
        "\\begin{game}{2}{2}\n\\> $L$ \\> $R$\\\\\n$U$ \\> $3,2$ \\> $0,1$\\\\\n"
        "$D$ \\> $0,0$ \\> $2,3$\n\\end{game}",
    ],
)
def test_marks_of_best_replies_are_ignored(text):
    game = built(text)
    assert list(map(list, game.form.actions)) == [["U", "D"], ["L", "R"]]
    assert (matrices(game), list(game.warnings)) == ([[[3, 0], [0, 2]], [[2, 1], [0, 3]]], [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\\begin{bmatrix} \\sqrt{2} & 0 \\\\ 0 & 1 \\end{bmatrix}", "line 1, column 1"),
        ("\\begin{pmatrix} a & 1 \\\\ b & 2 \\end{pmatrix}", '"a" is not a payoff'),
        ("\\begin{pmatrix} a & b \\\\ 1 & 2 \\\\ 3 & 0 \\end{pmatrix}", '"a" is not a payoff'),
        ("| |L|R|\n|-|-|-|\n|U|2*3*4|1|\n|D|0|1|", '"2*3*4" is not a payoff'),
        (',C,D\nC,"R,R","S,T"\nD,"T,S","P,P"\n', "write the game as rules"),
        ("A = [1 2; 3 0];\nB = [2 1; 0 3];", "line 2 starts a second table"),
        ("A = [1 2; 3 0]'", "transposed"),
        ("np.array([[1, 2], [3, 0]]).T", "transposed"),
    ],
)
def test_what_is_no_table_of_numbers_is_refused_for_its_own_reason(text, words):
    assert words in refusal(text)


def test_an_error_in_a_workbook_says_that_formulas_have_no_values():
    saved = io.BytesIO()
    pd.DataFrame([[1, "=B2*2"], [3, 0]], ["U", "D"], ["L", "R"]).to_excel(saved, engine="openpyxl")
    assert "Formulas with no saved value" in refusal(saved.getvalue())


def test_two_lines_of_title_name_no_players():
    game = built("A small game\nPayoffs\n3 -1.5 4\n-2 1 7\n")
    assert (matrices(game)[0], list(game.warnings)) == (MATRIX, [])


@pytest.mark.parametrize("names", ["+-*", "<>="])
def test_a_sign_may_name_the_last_column(names):
    frame = FRAME.set_axis(list(names), axis=1)
    for text in (frame.to_csv(), frame.to_string()):
        game = built(text)
        assert (matrices(game)[0], list(game.form.actions[1])) == (MATRIX, list(names))
