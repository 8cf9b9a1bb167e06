"""Counts requests in fixed windows, in a cache that all the workers share."""

import hashlib
import ipaddress
import logging
import math
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from conventions.refusals import Throttled

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class RateLimit:
    name: str
    requests: int
    seconds: int

    def spend(self, who: object) -> None:
        if not settings.RATE_LIMITS:
            return
        window, elapsed = divmod(time.time(), self.seconds)
        key = f"{self.name}:{window:.0f}:{hashlib.sha256(str(who).encode()).hexdigest()}"
        try:
            spent = self._count(key)
        except Exception as error:
            # Play matters more than the limit, whatever is wrong with the cache.
            logger.warning("Rate limits are not being applied: %r", error)
            return
        if spent > self.requests:
            raise Throttled(math.ceil(self.seconds - elapsed))

    def _count(self, key: str) -> int:
        try:
            return cache.incr(key)
        except ValueError:
            return 1 if cache.add(key, 1, self.seconds) else cache.incr(key)


WRITES = RateLimit("writes", requests=600, seconds=60)


def client_network(request: HttpRequest) -> str:
    """The client's address; for IPv6 its /64, all of which one household can use."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
    return str(address)
