"""What the tests of readers and writers share."""

import shutil
from fractions import Fraction

import pytest
from hypothesis import strategies as st

import cournot
from cournot.api.core.inputs import read_body, read_object
from tests.support import FIXTURES

FILES = FIXTURES / "files"


def sample(name):
    return (FILES / name).read_text(encoding="utf-8")


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def built(content, **hints):
    if hasattr(content, "columns"):
        return cournot.spec(read_object(content)).build()
    spec = read_body(content) if isinstance(content, bytes) else {"kind": "file", "text": content}
    return cournot.spec(spec | hints).build()


def refusal(content, **hints):
    with pytest.raises(cournot.InputError) as caught:
        built(content, **hints)
    return str(caught.value)


def matrices(game):
    return [
        [[Fraction(cell, own.denominator) for cell in row] for row in own.rows()] for own in game.form.payoffs
    ]


def essence(form):
    """Names, and each combination of actions with its chance and payoffs."""
    names = [[(own.name(at), tuple(own.actions(at))) for at in range(len(own))] for own in form.treeplexes]
    if form.simultaneous:
        return (
            form.players,
            names,
            [[Fraction(c, own.denominator) for c in own.cells] for own in form.payoffs],
        )
    actions = [[None, *((at, action) for at, own in player for action in own)] for player in names]
    places = zip(
        *([own[s] for s in sequences] for own, sequences in zip(actions, form.sequences, strict=True)),
        strict=True,
    )
    values = zip(form.chances.fractions(), *(own.fractions() for own in form.payoffs), strict=True)
    return form.players, list(map(sorted, names)), dict(zip(places, values, strict=True))


numbers = st.one_of(
    st.integers(-9, 9),
    st.integers(-(10**30), 10**30),
    st.fractions(-9, 9, max_denominator=40),
    st.decimals(-2000, 2000, places=3),
)
labels = st.text(st.sampled_from('ab1 "\\{},#\n\té=-'), max_size=4)


@st.composite
def tables(draw, players=(1, 2, 3), names=labels):
    shape = draw(st.lists(st.integers(1, 3), min_size=min(players), max_size=max(players)))

    def array(shape):
        return [array(shape[1:]) for _ in range(shape[0])] if shape else draw(numbers)

    return {
        "kind": "normal",
        "players": [draw(names) for _ in shape],
        "actions": [[draw(names) for _ in range(length)] for length in shape],
        "payoffs": [array(shape) for _ in shape],
    }


@st.composite
def trees(draw, most_players=3):
    """With perfect recall: an information set is the player's own history and a signal."""
    players = [f"{draw(labels)}{number}" for number in range(draw(st.integers(1, most_players)))]
    actions = {}

    def node(depth, histories):
        kind = draw(st.integers(-2 if depth < 3 else -1, len(players) - 1)) if depth else -1
        if kind == -1:
            return {"payoffs": [draw(numbers) for _ in players]}
        if kind == -2:
            weights = [1, *draw(st.lists(st.integers(0, 3), max_size=2))]
            chances = [Fraction(weight, sum(weights)) for weight in weights]
            return {"chance": chances, "moves": [node(depth - 1, histories) for _ in weights]}
        infoset = f"{histories[kind]}{draw(st.sampled_from('xy'))}"
        own = actions.setdefault((kind, infoset), draw(st.lists(labels, min_size=1, max_size=3)))
        after = [[*histories[:kind], f"{infoset}{at}", *histories[kind + 1 :]] for at in range(len(own))]
        moves = [node(depth - 1, later) for later in after]
        return {"player": players[kind], "infoset": infoset, "actions": own, "moves": moves}

    return {"kind": "extensive", "players": players, "root": node(3, [""] * len(players))}
