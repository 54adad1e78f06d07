"""Telling this machine from others by a host's name, with no look-up."""

from __future__ import annotations

import ipaddress
from functools import lru_cache


@lru_cache(maxsize=8)
def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return f".{host}".lower().removesuffix(".").endswith(".localhost")
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback
