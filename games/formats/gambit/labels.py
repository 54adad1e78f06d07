"""Labels that Gambit 16.7 accepts, and the way back to the originals.

Gambit refuses a whole file over one label. Its rules, from `game.h` and `file.cc` in its source:

- A label is printable ASCII, with single spaces inside it and none at its ends.
- A backslash before a quotation mark or another backslash is misread, so none is written.
- No player of a tree is called "Chance".
- A table's players, and each one's strategies, start out as "1", "2", ... and are renamed in turn. So none
  may take the number of a later one, which is still in use then.

A label that breaks a rule gets a substitute. The file's comment lists the substitutes, so that reading
the file here gives the original labels back.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from urllib.parse import parse_qsl, urlencode

from cournot.solver.forms.labels import distinct
from cournot.solver.forms.tree import Infoset, Lottery, Tree
from cournot.solver.runtime.errors import quote

_ACCEPTED = re.compile(r"(?:[!-\[\]-~]++(?: (?=[!-~]))?)*+")
_UNPRINTABLE = re.compile(r"[^!-~]+")
_POSITION = re.compile(r"[1-9][0-9]{0,8}")
_COMMENT = "Labels changed for Gambit, as written=original in URL encoding: "
_UNESCAPED = "!$'()*,/:;<>?@[]^`{|}"
"""Punctuation that stays as it is in the comment, which is then shorter and is read sooner."""
_MOST_SHOWN = 3


class Substitutes:
    """Gives each label its text in one file. A substitute is never the same as any other label there."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._taken = set(labels)
        self._repeats: dict[str, int] = {}
        self._written: dict[str, str] = {}

    def label(self, label: str) -> str:
        if _ACCEPTED.fullmatch(label):
            return label
        from anyascii import anyascii

        return self._substitute(label, _UNPRINTABLE.sub(" ", anyascii(label)).replace("\\", "/").strip())

    def tree_player(self, name: str) -> str:
        return self._substitute(name, "Chance (player)") if name == "Chance" else self.label(name)

    def table_labels(self, labels: Sequence[str]) -> list[str]:
        """A table's players, or one player's strategies. If one number clashes, all of them get a "#"."""
        written = list(map(self.label, labels))
        numbers = {at: int(label) for at, label in enumerate(written) if _POSITION.fullmatch(label)}
        if any(at + 1 < number <= len(labels) for at, number in numbers.items()):
            for at in numbers:
                written[at] = self._substitute(labels[at], f"#{labels[at]}")
        return written

    def _substitute(self, label: str, wanted: str) -> str:
        if label not in self._written:
            # A bare number could break the rule for tables.
            name = stem = f"#{wanted}" if not wanted or wanted.isdigit() else wanted
            while name in self._taken:
                self._repeats[stem] = self._repeats.get(stem, 1) + 1
                name = f"{stem} ({self._repeats[stem]})"
            self._taken.add(name)
            self._written[label] = name
        return self._written[label]

    def comment(self) -> str:
        pairs = [(written, label) for label, written in self._written.items()]
        return _COMMENT + urlencode(pairs, safe=_UNESCAPED, errors="surrogatepass") if pairs else ""

    def warnings(self) -> list[str]:
        changes = [f"{quote(label)} as {quote(written)}" for label, written in self._written.items()]
        if not changes:
            return []
        more = f", and {len(changes) - _MOST_SHOWN:,} more" if len(changes) > _MOST_SHOWN else ""
        return [
            "Gambit 16.7 would refuse some labels, so they are written differently: "
            f"{', '.join(changes[:_MOST_SHOWN])}{more}. Reading this file in cournot restores them."
        ]


def originals_in(comment: str | None) -> dict[str, str]:
    """The original of each substitute that a file's comment lists. Any other comment lists none."""
    if not comment or not comment.startswith(_COMMENT):
        return {}
    try:
        return dict(parse_qsl(comment.removeprefix(_COMMENT), errors="surrogatepass"))
    except UnicodeDecodeError:
        return {}


def restored(labels: Sequence[str], originals: Mapping[str, str]) -> tuple[str, ...]:
    return distinct([originals.get(label, label) for label in labels])


def restore_tree(tree: Tree, originals: Mapping[str, str]) -> None:
    tree.players = restored(tree.players, originals)
    tree.lotteries = [Lottery(restored(actions, originals), chances) for actions, chances in tree.lotteries]
    labels = cache(partial(restored, originals=originals))
    tree.infosets = [
        [Infoset(originals.get(name, name), labels(tuple(actions))) for name, actions in own]
        for own in tree.infosets
    ]
