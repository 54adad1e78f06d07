"""The format that an Accept header prefers."""

from __future__ import annotations

import re
from functools import lru_cache

from cournot.api.render.formats import MEDIA_TYPES

_WEIGHT = re.compile(r";\s*q=([01](?:\.[0-9]*)?)")


@lru_cache(maxsize=16)
def accepted_format(header: str) -> str:
    """JSON, unless another format is named and preferred to it.

    A browser's address bar asks for HTML and lists image types too. It gets JSON, as does a header that
    names nothing on offer.
    """
    weights = {
        item.partition(";")[0].strip(): float(found[1]) if (found := _WEIGHT.search(item)) else 1.0
        for item in header.lower().split(",")
    }
    named = {"json": "application/json", **MEDIA_TYPES}
    best = max(named, key=lambda format: weights.get(named[format], 0))
    weight = weights.get(named[best], 0)
    implied = 0 if "application/json" in weights else weights.get("application/*", weights.get("*/*", 0))
    return best if weight and weight >= implied and "text/html" not in weights else "json"
