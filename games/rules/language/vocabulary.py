"""The names that rules may use, and what to write in place of those that they may not."""

from __future__ import annotations

import ast


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


MODULES = {
    "cournot": _names("chance choose deal deck grid show"),
    "math": _names(
        "atan ceil comb cos e erf exp fabs factorial floor fsum gcd hypot inf isclose isqrt lcm log log10 "
        "log1p log2 perm pi pow prod sin sqrt tan tanh trunc"
    ),
    "fractions": _names("Fraction"),
    "itertools": _names(
        "accumulate chain combinations combinations_with_replacement pairwise permutations product"
    ),
    "statistics": _names("mean median"),
}
"""An import reaches no module. It only names functions that the interpreter has itself."""

ANNOTATION_MODULES = _names("__future__ typing collections.abc")

BUILTINS = _names(
    "abs all any bool chr dict divmod enumerate filter float format int iter len list map max min next ord "
    "range reversed round set sorted str sum tuple zip"
).union(*MODULES.values()) - {"e"}
"""Usable without an import. A stray `e` is more often a slip than Euler's number."""

EXHAUSTING = _names("all any dict list max min prod set sorted sum tuple")
"""These are done with a generator by the time they return."""

LIST_METHODS = _names("append clear copy count extend index insert pop remove reverse sort")
MAPPING_METHODS = _names("clear copy get items keys pop popitem setdefault update values")
SET_METHODS = _names(
    "add clear copy difference discard intersection isdisjoint issubset issuperset remove "
    "symmetric_difference union update"
)
STRING_METHODS = _names(
    "capitalize count endswith find index isalpha isdigit islower isupper join lower lstrip partition "
    "removeprefix removesuffix replace rfind rsplit rstrip split startswith strip title upper"
)
METHODS = LIST_METHODS | MAPPING_METHODS | SET_METHODS | STRING_METHODS

WEIGHTED_DRAW = 'write chance(range(n)) for a uniform draw, or chance({"high": p, "low": 1 - p})'

_RANDOM = "draw with chance([...]), or deal from a deck([...])"
_COUNTS = "use a mapping, as in counts[x] = counts.get(x, 0) + 1"
_ARRAYS = "use lists, range(n) and grid(low, high, points)"

INSTEAD = {
    "print": "to let players see a value, use show(value)",
    "input": "a player decides with choose(player, options)",
    "random": _RANDOM,
    "randint": _RANDOM,
    "choice": "a player decides with choose(player, options), and nature with chance(outcomes)",
    "shuffle": _RANDOM,
    "numpy": _ARRAYS,
    "np": _ARRAYS,
    "linspace": _ARRAYS,
    "arange": _ARRAYS,
    "collections": _COUNTS,
    "Counter": _COUNTS,
    "defaultdict": _COUNTS,
    "frozenset": "use tuple(sorted(items))",
    "isinstance": "compare values, as in x is None",
    "type": "compare values, as in x is None",
    "repr": "use str(value)",
    "true": "write True",
    "false": "write False",
    "null": "write None",
    "e": "for Euler's number write exp(1)",
}

METHODS_INSTEAD = {
    "format": 'use an f-string, as in f"Bidder {i}"',
    "fromkeys": "write {key: value for key in keys}",
}

_NO_WAITING = "async code is not part of the language; write a plain function"
_NO_CATCHING = "errors cannot be caught; test the case first with if"
UNSUPPORTED: dict[type[ast.AST], str] = {
    ast.ClassDef: "classes are not part of the language; keep the data in a tuple or a mapping",
    ast.Try: _NO_CATCHING,
    ast.TryStar: _NO_CATCHING,
    ast.With: "with is not part of the language, which has no files to open",
    ast.Match: "match is not part of the language; write if and elif",
    ast.AsyncFunctionDef: _NO_WAITING,
    ast.AsyncFor: _NO_WAITING,
    ast.AsyncWith: _NO_WAITING,
    ast.Await: _NO_WAITING,
    ast.Starred: "a starred value belongs in a list, a tuple or a call",
    ast.Slice: "a slice must stand alone in its brackets; write table[i][j:k]",
    ast.Yield: "yield must be a statement of its own",
    ast.YieldFrom: "yield from must be a statement of its own",
}
