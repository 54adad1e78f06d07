"""Gambit's .efg files: a tree, one node after another, depth first.

For speed, one regular expression matches a whole node. Most nodes repeat an earlier node, or its list of
actions or payoffs, so each is parsed once and then cached under its text.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from operator import add

from cournot.games.core.numbers import as_distribution
from cournot.games.explicit.extensive import tree_warnings
from cournot.games.formats.gambit.labels import originals_in, restore_tree
from cournot.games.formats.gambit.tokens import GAP, LABEL, WHOLE, Tokens, unquoted
from cournot.solver.forms.labels import distinct
from cournot.solver.forms.tree import CHANCE, LEAF, Infoset, Lottery, Tree
from cournot.solver.runtime import control, limits
from cournot.solver.runtime.errors import InputError, listing

_NAME = rf"(?:{LABEL}{GAP})?+"
_NODE = re.compile(
    rf"""(?: t{GAP}{_NAME}
           | (?: p{GAP}{_NAME} (?P<player>{WHOLE}){GAP} | c{GAP}{_NAME} )
             (?P<infoset>{WHOLE}){GAP} (?:(?P<name>{LABEL}){GAP})?+
             (?:(?P<actions>\{{[^{{}}"]*+(?:{LABEL}[^{{}}"]*+)*+\}}){GAP})?+ )
         (?P<outcome>{WHOLE}){GAP}{_NAME} (?:(?P<payoffs>\{{[^{{}}"]*+\}}){GAP}|(?!["{{]))
       | .""",
    re.DOTALL | re.VERBOSE,
)
"""The last branch takes anything else, so that a search never skips over a fault."""

_NULL = 0
"""The slot of the outcome that pays nothing."""
_MOST_REPEATED = 30_000
"""The most nodes that are cached. In a file that names every node, none repeats."""

_Move = tuple[int, int, int]
"""A node's owner, its slot and its number of actions."""


def read_efg(tokens: Tokens) -> tuple[Tree, list[str]]:
    """The tree, and any warnings."""
    reader = _Reader(tokens)
    reader.read_nodes()
    if originals := originals_in(reader.comment):
        restore_tree(reader.tree, originals)
    return reader.tree, tree_warnings(reader.tree, reader.rescaled)


class _Reader:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.tree = Tree(tokens.players(2))
        self.comment = tokens.label()
        self.rescaled = 0
        self._slots: dict[Sequence[Fraction | int], int] = {}
        self._numbered_outcomes = {0: self._slot((0,) * len(self.tree.players))}
        self._numbered_sets: dict[tuple[int, int], tuple[int, int]] = {}
        self._payoff_lists: dict[str, int] = {}
        self._action_lists: dict[str, Sequence[str]] = {}
        self._chance_lists: dict[str, tuple[int, bool]] = {}

    def read_nodes(self) -> None:
        owners, slots = self.tree.owners, self.tree.slots
        outcomes, payoff_lists = self._numbered_outcomes, self._payoff_lists
        sets: dict[tuple[str | None, ...], _Move] = {}
        repeated: dict[str, tuple[_Move, int]] = {}
        found: _Move | None
        owed = 1  # How many nodes must still come, given the actions read so far.
        # Payoffs on inner nodes add up along a path. For each such node above the current one, this holds
        # the value of `owed` at which its subtree ends, and the slot of the sum down to it.
        carried: list[tuple[int, int]] = []
        for count, node in enumerate(_NODE.finditer(self.tokens.text, self.tokens.at)):
            if not count & 0x3FFF:
                limits.require(count, limits.NODES, "nodes")
                control.checkpoint()
            if (known := repeated.get(node[0])) is None or not owed:
                player, infoset, _, actions, number, payoffs = node.groups()
                if number is None or not owed:
                    raise self._no_node(node.start(), owed)
                outcome = outcomes.get(int(number)) if payoffs is None else payoff_lists.get(payoffs)
                if outcome is None or outcomes.setdefault(int(number), outcome) != outcome:
                    outcome = self._outcome(node, int(number), payoffs)
                if infoset is None:
                    found = LEAF, outcome, 0
                elif not (found := sets.get(key := (player, infoset, actions))):
                    found = sets[key] = self._infoset(node, player, int(infoset), actions)
                known = found, outcome
                if len(repeated) < _MOST_REPEATED:
                    repeated[node[0]] = known
            (owner, slot, width), outcome = known
            owed -= 1
            if owner == LEAF:
                slot = self._sum(carried[-1][1], outcome) if carried else outcome
                while carried and carried[-1][0] == owed:
                    carried.pop()
            elif outcome != _NULL:
                carried.append((owed, self._sum(carried[-1][1], outcome) if carried else outcome))
            owners.append(owner)
            slots.append(slot)
            owed += width
        if owed:
            self.tokens.seek(len(self.tokens.text))
            raise self.tokens.unexpected(f"at least {owed:,} more node(s), one for each action")

    def _slot(self, payoffs: Sequence[Fraction | int]) -> int:
        slot = self._slots.setdefault(payoffs, len(self._slots))
        if slot == len(self.tree.outcomes):
            self.tree.outcomes.append(payoffs)
        return slot

    def _sum(self, first: int, second: int) -> int:
        return self._slot(tuple(map(add, self.tree.outcomes[first], self.tree.outcomes[second])))

    def _outcome(self, node: re.Match[str], number: int, payoffs: str | None) -> int:
        tokens = self.tokens
        if payoffs is None:
            raise tokens.fault(
                f"outcome {number} needs its payoffs where it first appears", node.start("outcome")
            )
        start = node.start("payoffs")
        slot = self._slot(tokens.payoffs(payoffs[1:-1], start, len(self.tree.players)))
        self._payoff_lists[payoffs] = slot
        if self._numbered_outcomes.setdefault(number, slot) != slot:
            cause = (
                "had other payoffs where it first appeared" if number else "is the null one, and pays nothing"
            )
            raise tokens.fault(f"outcome {number} {cause}; give this one a number of its own", start)
        return slot

    def _infoset(self, node: re.Match[str], player: str | None, number: int, actions: str | None) -> _Move:
        owner = CHANCE if player is None else int(player) - 1
        if player is not None and not 0 <= owner < len(self.tree.players):
            cause = f"there is no player {owner + 1}; they run from 1 to {len(self.tree.players)}"
            raise self.tokens.fault(cause, node.start("player"))
        known = self._numbered_sets.get((owner, number))
        if actions is not None:
            read = self._chance(node, known) if owner == CHANCE else self._decision(node, owner, known)
            known = self._numbered_sets[owner, number] = read
        elif known is None:
            cause = f"information set {number} needs its actions where it first appears"
            raise self.tokens.fault(cause, node.start("infoset"))
        return owner, *known

    def _decision(self, node: re.Match[str], owner: int, known: tuple[int, int] | None) -> tuple[int, int]:
        actions = self._action_lists.get(node["actions"])
        if actions is None:
            self.tokens.seek(node.start("actions"))
            actions = self._action_lists[node["actions"]] = self._actions(node, self.tokens.labels("actions"))
        infosets = self.tree.infosets[owner]
        if known is None:
            infosets.append(Infoset(unquoted(node["name"] or ""), actions))
            return len(infosets) - 1, len(actions)
        if actions != (first := infosets[known[0]].actions):
            raise self.tokens.fault(
                f"information set {node['infoset']} of player {owner + 1} has the actions {listing(actions)} "
                f"here, but {listing(first)} where it first appears",
                node.start("actions"),
            )
        return known

    def _chance(self, node: re.Match[str], known: tuple[int, int] | None) -> tuple[int, int]:
        if node["actions"] not in self._chance_lists:
            self._chance_lists[node["actions"]] = self._lottery(node)
        slot, rescaled = self._chance_lists[node["actions"]]
        lottery = self.tree.lotteries[slot]
        if known is not None and lottery != self.tree.lotteries[known[0]]:
            raise self.tokens.fault(
                f"chance's information set {node['infoset']} had other actions or chances where it first "
                "appeared; give this one a number of its own",
                node.start("actions"),
            )
        self.rescaled += rescaled and known is None
        return slot, len(lottery.actions)

    def _lottery(self, node: re.Match[str]) -> tuple[int, bool]:
        tokens = self.tokens
        tokens.seek(node.start("actions") + 1)
        names, written = [], []
        while (name := tokens.label()) is not None:
            names.append(name)
            written.append(Fraction(tokens.number("this action's chance")))
        tokens.expect("}", 'an action\'s name in quotation marks, or "}"')
        actions = self._actions(node, names)
        try:
            chances, rescaled = as_distribution(written, "the chances")
        except InputError as error:
            raise tokens.fault(error.cause, node.start("actions")) from None
        self.tree.lotteries.append(Lottery(actions, chances))
        return len(self.tree.lotteries) - 1, rescaled

    def _actions(self, node: re.Match[str], names: Sequence[str]) -> Sequence[str]:
        if not names:
            raise self.tokens.fault("this node needs at least one action", node.start("actions"))
        return distinct(names)

    def _no_node(self, start: int, owed: int) -> InputError:
        """The error for text that did not match as a node. Its tokens are read in turn, to find the fault."""
        tokens = self.tokens
        tokens.seek(start)
        if tokens.next not in ("p", "c", "t"):
            return tokens.unexpected('a node, which starts with "p", "c" or "t"' if owed else "nothing more")
        if not owed:
            return tokens.fault("the tree is complete before this node; is an action missing above?")
        kind = tokens.take()
        tokens.label()
        if kind == "p":
            tokens.whole("the player's number")
        if kind != "t":
            tokens.whole("the information set's number")
            tokens.label()
            if tokens.skip("{"):
                while tokens.label() is not None:
                    if kind == "c":
                        tokens.number("this action's chance")
                tokens.expect("}", 'an action\'s name in quotation marks, or "}"')
        tokens.whole("the outcome's number, or 0 for none")
        tokens.label()
        tokens.expect("{", "the outcome's payoffs in braces")
        return tokens.unclosed_payoffs()
