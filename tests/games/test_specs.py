"""Tables and trees in JSON: what is read, and how the rest is refused."""

import random

import pytest

import cournot
from cournot.games.core.registry import KINDS, spec_class
from tests.plain import random_tree

LEAF = {"payoffs": [1, 2]}


def table(**fields):
    return {"kind": "normal", **fields}


def tree(root):
    return {"kind": "extensive", "players": ["A", "B"], "root": root}


def flat(*nodes):
    return {"kind": "extensive", "players": ["A", "B"], "nodes": list(nodes)}


def choice(player, infoset, **moves):
    return {"player": player, "infoset": infoset, "moves": moves}


def flattened(node, nodes):
    position = len(nodes)
    nodes.append(dict(node))
    if "moves" in node:
        nodes[position]["actions"] = list(node["moves"])
        nodes[position]["moves"] = [flattened(child, nodes) for child in node["moves"].values()]
    if "chance" in node:
        nodes[position]["chance"] = list(node["chance"].values())
    return position


def test_the_flat_form_is_the_same_game_as_the_nested_one():
    rng = random.Random(1)
    for _ in range(30):
        spec, nodes = random_tree(rng), []
        flattened(spec["root"], nodes)
        same = {"kind": "extensive", "players": spec["players"], "nodes": nodes}
        assert cournot.solve(same).to_json() == cournot.solve(spec).to_json()


def test_a_sets_actions_may_come_in_another_order_at_another_node():
    win, lose = {"payoffs": [1, -1]}, {"payoffs": [-1, 1]}
    root = choice("A", "a", h=choice("B", "b", h=win, t=lose), t=choice("B", "b", t=win, h=lose))
    assert cournot.solve(tree(root)).equilibria[0].profile["B"] == {"b": {"h": 0.5, "t": 0.5}}


def test_empty_and_repeated_labels_get_distinct_names():
    spec = table(matrix=[[1, 2], [3, 4]], players=["P", "P"], actions=[["", ""], ["x", "x"]])
    profile = cournot.solve(spec).equilibria[0].profile
    assert {player: list(mix) for player, mix in profile.items()} == {
        "P": ["1", "2"],
        "P (2)": ["x", "x (2)"],
    }


def test_case_and_spacing_do_not_matter_and_numbers_may_be_strings():
    loose = {"Kind": "Chemin de Fer", "Decks": " 2 ", "banco sees": "CARDS", "punto_chooses_on": "4, 5"}
    strict = {"kind": "chemin-de-fer", "decks": 2, "banco_sees": "cards", "punto_chooses_on": [4, 5]}
    assert cournot.spec(loose) == cournot.spec(strict)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_examples_that_solve(kind):
    """A classic is solved exactly, except baccara banque, where three players mix."""
    assert spec_class(kind).examples
    for example in spec_class(kind).examples:
        (found,) = cournot.solve(example).equilibria
        assert abs(found.regret) < 1e-6
        if ".classics." in KINDS[kind]:
            assert found.regret <= (1e-9 if kind == "baccara-banque" else 0)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (table(matrix=[[1, 2], [3]]), "/matrix/1: the table is ragged"),
        (table(matrix=[[1, 2], [3, float("nan")]]), "/matrix/1/1: NaN"),
        (table(matrix=[[1, "1/0"]]), '/matrix/0/1: "1/0" divides by zero'),
        (table(matrix=[[1, True]]), "/matrix/0/1: expected a number, not true"),
        (table(matrix=[[]]), "/matrix/0: this list is empty"),
        (table(matrix=[[[1, 2]]]), "/matrix/0/0: expected a number"),
        (table(matrix=[[0] * 4000] * 4000), "32,000,000 payoffs is over the limit"),
        (
            table(payoffs=[[[1, 2]], [[1], [2]]]),
            "/payoffs/1: this array is 2×1, but the first player's is 1×2",
        ),
        (table(matrix=[[1]], actions=[["a", "b"], ["c"]]), "/actions/0: 2 names for 1 actions"),
        (table(matrx=[[1]]), '/matrx: unknown key "matrx"; did you mean "matrix"'),
        (table(), 'give one of "matrix"'),
        ({"kind": "nomral"}, '/kind: unknown kind "nomral"; did you mean "normal"'),
        (
            tree({"chance": {"a": 0.25, "b": 0.5}, "moves": {"a": LEAF, "b": LEAF}}),
            "/root/chance: .* sum to 0.75",
        ),
        (tree({"chance": {"a": 1}, "moves": {"b": LEAF}}), "the chances are for"),
        (tree(choice("A", "i", x={"payoffs": [1]})), "/root/moves/x/payoffs: expected a list of 2"),
        (tree(choice("A", "i", x=LEAF, y={"payoffs": [True, 2]})), "/root/moves/y/payoffs/0"),
        (tree(choice("C", "i", x=LEAF)), '/root/player: unknown player "C"'),
        (tree(choice("A", "i", x={"payofs": [1, 2]})), 'did you mean "payoffs"'),
        (tree({"player": "A", "moves": {}}), '/root: this node needs "moves"'),
        (
            tree(choice("A", "i", x=choice("B", "j", l=LEAF), y=choice("B", "j", r=LEAF))),
            '/root/moves/y/moves: the information set "j" has the actions "r" here',
        ),
        (
            tree(choice("A", "i", x=choice("A", "j", l=LEAF), y=choice("A", "j", l=LEAF))),
            'imperfect recall: the information set "j" of "A" holds a node after "x" and one after "y"',
        ),
        (flat({"player": "A", "moves": [1, 1]}, LEAF), "/nodes/0/moves/0: node 1 is reached twice"),
        (flat({"player": "A", "moves": [0]}), "node 0 is reached twice"),
        (flat({"player": "A", "moves": [2]}, LEAF), "there is no node 2"),
        (flat(LEAF, LEAF), "/nodes/1: no move from the root"),
        (flat(*({"player": "A", "moves": [i + 1]} for i in range(20_001)), LEAF), "over 20,000 moves deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause_and_place(spec, words):
    with pytest.raises(cournot.InputError, match=words):
        cournot.solve(spec)


@pytest.mark.parametrize(
    ("name", "doubts"), [("Offer", 1), ("offer ", 1), ("“offer”", 1), ("offer", 0), ("offer'", 0)]
)
def test_sets_whose_names_differ_only_by_a_slip_get_a_warning(name, doubts):
    replies = {"x": {"payoffs": [1, 0]}, "y": {"payoffs": [0, 1]}}
    game = tree(choice("A", "start", L=choice("B", "offer", **replies), R=choice("B", name, **replies)))
    warnings = cournot.solve(game).warnings
    assert len(warnings) == doubts
    assert all(f'"offer" and "{name}" of "B" were read as two' in warning for warning in warnings)


@pytest.mark.parametrize("names", [("L", "l"), ("Lr", "lr"), ("CdC", "cDc"), ("1 12", "11 2")])
def test_histories_that_differ_in_case_or_spacing_get_no_warning(names):
    replies = {"x": {"payoffs": [1, 0]}, "y": {"payoffs": [0, 1]}}
    game = tree(choice("A", "start", **{name: choice("B", name, **replies) for name in names}))
    assert not cournot.solve(game).warnings


def test_a_gambit_files_sets_with_one_name_and_two_numbers_get_a_warning():
    reply = 'p "" 2 %d "s" { "x" "y" } 0 t "" 0 t "" 0\n'
    text = 'EFG 2 R "" { "A" "B" }\np "" 1 1 "" { "L" "R" } 0\n' + reply % 1 + reply % 2
    assert cournot.solve(text).warnings[0].endswith("give them the same number.")


@pytest.mark.parametrize(
    ("root", "advice"),
    [
        (choice("A", "", L=[1, 2]), 'a leaf is written {"payoffs"'),
        ({"payoffs": {"B": 1, "A": 2}}, 'their order is "A", "B"'),
        (choice("Nature", "", L={"payoffs": [0, 0]}), 'A random move has "chance"'),
    ],
)
def test_a_node_in_another_notation_gets_advice(root, advice):
    with pytest.raises(cournot.InputError, match=advice):
        cournot.solve(tree(root))


def test_sets_that_follow_a_players_own_moves_may_share_a_label():
    nodes = [
        f'p "" 1 {number} "turn" {{ "stop" "go" }} 0\nt "" {number} "" {{ {number} }}' for number in (1, 2)
    ]
    answer = cournot.solve('EFG 2 R "" { "A" }\n' + "\n".join(nodes) + '\nt "" 0\n')
    assert (answer.equilibria[0].payoffs["A"], list(answer.warnings)) == (2, [])
