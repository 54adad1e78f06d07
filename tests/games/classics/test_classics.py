from fractions import Fraction

import pytest

import cournot
from cournot.games.core.registry import KINDS


def solved(kind, **rules):
    return cournot.solve({"kind": kind, **rules}, include_profile=True).equilibria[0]


def test_kuhn_poker_costs_the_first_player_an_eighteenth():
    found = solved("kuhn-poker")
    assert found.payoffs["First"] == Fraction(-1, 18)
    assert (
        found.profile["Second"]["Q|bet"]["call"]
        == found.profile["Second"]["J|check"]["bet"]
        == Fraction(1, 3)
    )
    assert solved("kuhn-poker", ante=3, bet=3).payoffs["First"] == Fraction(-1, 6)


def test_leduc_poker_has_the_value_of_the_game_with_suits():
    # From solving OpenSpiel's export of leduc_poker, which deals each suit apart.
    found = solved("leduc-poker")
    assert float(found.payoffs["First"]) == pytest.approx(-0.085606424078, abs=1e-12)
    assert [len(own) for own in found.profile.values()] == [144, 144]


def test_the_centipede_ends_at_once_unless_waiting_is_safe():
    assert solved("centipede").payoffs == {"First": 4, "Second": 1}
    assert solved("centipede", moves=3, growth=5).payoffs == {"First": 125, "Second": 500}


def test_a_weak_sender_bluffs_when_strength_is_rare():
    profile = solved("beer-and-quiche", strong="1/3").profile
    assert profile["Sender"]["weak"]["beer"] == profile["Receiver"]["beer"]["fight"] == Fraction(1, 2)


def test_blotto_counts_fields_or_only_who_won_more():
    assert solved("blotto").payoffs["Blotto"] == 0
    assert len(solved("blotto").profile["Blotto"]) == 21
    assert solved("blotto", soldiers=2, enemy_soldiers=0, fields=2, worth=[2, 0.5]).payoffs["Blotto"] == 2.5
    assert solved("blotto", soldiers=2, enemy_soldiers=0, fields=2, goal="majority").payoffs["Blotto"] == 1


def test_the_small_tables_have_their_textbook_equilibria():
    assert solved("prisoners-dilemma").profile["Column"] == {"cooperate": 0, "defect": 1}
    assert solved("matching-pennies", heads=3).profile["Row"]["heads"] == Fraction(1, 3)
    assert solved("rock-paper-scissors", rock=2).profile["Row"] == {
        "rock": 0.25,
        "paper": 0.5,
        "scissors": 0.25,
    }
    for kind, row, column in [
        ("chicken", {"swerve": "9/10", "straight": "1/10"}, None),
        ("stag-hunt", {"stag": "3/4", "hare": "1/4"}, None),
        ("battle-of-the-sexes", {"opera": "3/5", "football": "2/5"}, {"opera": "2/5", "football": "3/5"}),
    ]:
        assert cournot.evaluate(kind, {"Row": row, "Column": column or row}).regrets == {
            "Row": 0,
            "Column": 0,
        }


@pytest.mark.parametrize("name", ["Prisoner's Dilemma", "KUHN", "Colonel Blotto", "beer_quiche"])
def test_a_game_answers_to_its_everyday_name(name):
    assert cournot.spec(name).kind == cournot.spec({"Kind": name}).kind in KINDS


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"kind": "blotto", "soldiers": 10_000, "fields": 100}, "over the limit"),
        ({"kind": "blotto", "worth": [1, 2]}, "2 values for 3 fields"),
        ({"kind": "centipede", "moves": 1000, "growth": 10**50}, "digits"),
        ({"kind": "leduc-poker", "bets": [2]}, "two sizes"),
        ({"kind": "kuhn-poker", "bet": 0}, "above 0"),
        ({"kind": "beer-and-quiche", "strong": 2}, "from 0 to 1"),
    ],
)
def test_senseless_rules_are_refused(spec, cause):
    with pytest.raises(cournot.InputError, match=cause) as caught:
        cournot.solve(spec)
    assert len(str(caught.value)) < 300
