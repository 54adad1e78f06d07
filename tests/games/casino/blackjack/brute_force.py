"""Whole rounds dealt card by card from a tiny shoe, with the hole card in its place and split hands in turn.

It restates the rules, and uses nothing of the package but the names of information sets.
"""

from collections import defaultdict
from functools import cache

CARDS = "A23456789T"
CHARLIE, BUST = 21.5, 22


class RanOutError(Exception):
    pass


def best_total(hand):
    return sum(hand) + (10 if 1 in hand and sum(hand) <= 11 else 0)


@cache
def spelt(cards):
    return ",".join(CARDS[card - 1] for card in sorted(cards, key=lambda card: (card > 1, -card)))


@cache
def draws(shoe):
    if not any(shoe):
        raise RanOutError
    return [
        (place + 1, count / sum(shoe), (*shoe[:place], count - 1, *shoe[place + 1 :]))
        for place, count in enumerate(shoe)
        if count
    ]


def blend(parts):
    total = defaultdict(float)
    for weight, results in parts:
        for payoff, chance in results.items():
            total[payoff] += weight * chance
    return total


def results(spec, mix):
    """The chance of each payoff. `mix(name)` gives {action: probability}."""
    peek = spec.hole_card == "peek"

    def seen(up, hole):
        return spelt((up, hole)[: spec.dealer_cards_seen])

    @cache
    def dealer(hand, shoe):
        total = best_total(hand)
        if total < 17 or (spec.hit_soft_17 and total == 17 and sum(hand) == 7):
            return blend((p, dealer(tuple(sorted((*hand, card))), rest)) for card, p, rest in draws(shoe))
        return {total: 1.0}

    @cache
    def settle(up, hole, shoe, done):
        if hole is None:
            return blend((p, settle(up, card, rest, done)) for card, p, rest in draws(shoe))
        if up + hole == 11 and 1 in (up, hole):
            return {-1 if spec.original_bets_only else -sum(stake for _, stake in done): 1.0}
        live = any(score <= 21 for score, _ in done)

        def wins(score, total):
            if score > 21 or total > 21:
                return -1 if score == BUST else 1
            return (score > total) - (score < total)

        totals = dealer((up, hole), shoe) if live else {17: 1.0}
        return blend(
            (p, {sum(stake * wins(score, total) for score, stake in done): 1}) for total, p in totals.items()
        )

    def finish(up, hole, shoe, done, hand, stake, pair, waiting):
        score = BUST if sum(hand) > 21 else CHARLIE if len(hand) == spec.charlie else best_total(hand)
        done = tuple(sorted((*done, (score, stake))))
        return (
            play(up, hole, shoe, done, (pair,), pair, waiting - 1)
            if waiting
            else settle(up, hole, shoe, done)
        )

    @cache
    def play(up, hole, shoe, done, hand, pair, waiting):
        def onward(then):
            return blend((p, then(rest, tuple(sorted((*hand, card))))) for card, p, rest in draws(shoe))

        def hit():
            return onward(lambda rest, grown: play(up, hole, rest, done, grown, pair, waiting))

        if len(hand) == 1:
            return hit()
        if sum(hand) > 21:
            return finish(up, hole, shoe, done, hand, 1, pair, waiting)
        room = len(done) + waiting + 1 < spec.max_hands and (pair != 1 or spec.resplit_aces)
        name = f"{spelt(hand)}|{seen(up, hole)}" + (f"|split {spelt((pair,))}" if pair else "")
        chosen = {"split": 1} if hand == (pair, pair) and room else mix(name)
        moves = {
            "stand": lambda: finish(up, hole, shoe, done, hand, 1, pair, waiting),
            "hit": hit,
            "double": lambda: onward(
                lambda rest, grown: finish(up, hole, rest, done, grown, 2, pair, waiting)
            ),
            "split": lambda: play(up, hole, shoe, done, hand[:1], hand[0], waiting + 1),
        }
        return blend(
            (share, moves[action]()) for action, share in chosen.items() if share and action != "surrender"
        )

    def begin(hand, up, hole, shoe):
        if hole is None:
            beaten = sum(p for card, p, _ in draws(shoe) if {up, card} == {1, 10})
        else:
            beaten = float({up, hole} == {1, 10})
        if hand == (1, 10):
            return blend([(beaten, {0: 1}), (1 - beaten, {float(spec.blackjack_pays): 1})])
        early = spec.surrender == "early" or (spec.surrender == "early-ten" and up != 1)
        if peek and beaten and not early:
            return {-1: 1.0}
        gives_up = mix(f"{spelt(hand)}|{seen(up, hole)}").get("surrender", 0)
        assert not (gives_up and up == 1 and spec.surrender == "early-ten")
        late = beaten * (spec.surrender == "late")
        played = {-1: 1 - gives_up} if peek and beaten else play(up, hole, shoe, (), hand, 0, 0)
        return blend([(gives_up * (1 - late), {-0.5: 1}), (gives_up * late, {-1: 1}), (1, played)])

    return blend(
        (p * q * r * s, begin(tuple(sorted((first, second))), up, hole, rest))
        for first, p, one in draws(tuple(spec.shoe[card] for card in CARDS))
        for second, q, two in draws(one)
        for up, r, three in draws(two)
        for hole, s, rest in (draws(three) if peek else [(None, 1, three)])
    )


def mean(distribution):
    return sum(payoff * chance for payoff, chance in distribution.items())
