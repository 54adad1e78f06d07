"""A first-price auction: bidders with private values make sealed bids, and the winner pays its own.

With uniform values and no reserve or fee, each of n bidders bids about (n - 1) / n of its value. When
the highest value is odd, two bidders bid exactly half, rounded down. Nobody may bid above its value.

Source: Vickrey, Counterspeculation, Auctions, and Competitive Sealed Tenders (1961).
"""

from cournot import chance, choose, show


def game(
    bidders=2,
    highest_value=7,  # Each value is drawn uniformly from the whole numbers up to this.
    reserve=0,  # The least bid allowed, a whole number.
    entry_fee=0,  # Paid by each who bids.
    seller=False,  # Whether to list the revenue too, as the payoff of a player who makes no choice.
):
    assert bidders >= 1 and highest_value >= 0, "there must be a bidder, and a value"
    names = [f"Bidder {i + 1}" for i in range(bidders)]
    stay_out = ["out"] if reserve or entry_fee else []
    values, bids = {}, {}
    for name in names:
        values[name] = chance(range(highest_value + 1))
        show(values[name], to=name)
        bid = choose(name, [*stay_out, *range(reserve, values[name] + 1)])
        if bid != "out":
            bids[name] = bid

    price = max(bids.values(), default=0)
    winners = [name for name in bids if bids[name] == price]
    gains = {name: (values[name] - price) / len(winners) for name in winners}
    payoffs = {name: gains.get(name, 0) - entry_fee * (name in bids) for name in names}
    if seller:
        payoffs["Seller"] = price + entry_fee * len(bids)
    return payoffs
