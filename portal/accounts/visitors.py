"""Where a request comes from, as far as that cannot be forged."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest

IPV6_PREFIX = 64  # one subscriber has all the addresses under it


def address_of(request: HttpRequest) -> str:
    """Each trusted proxy appends its own client to X-Forwarded-For. What stands before that, the visitor wrote."""
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*filter(None, request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")), peer]
    with suppress(IndexError, ValueError):
        address = ip_address(hops[-1 - settings.PROXIES].strip())
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or IPv6Network((int(address), IPV6_PREFIX), strict=False)[0])
        return str(address)
    return peer
