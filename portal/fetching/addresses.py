"""Which addresses may be connected to, so that a typed or redirected URL cannot reach into the library's network."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.utils.translation import gettext as _

from portal.fetching.errors import FetchError

Address = IPv4Address | IPv6Address

NAT64 = ip_network("64:ff9b::/96")
GLOBAL_UNICAST = ip_network("2000::/3")


def resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in GLOBAL_UNICAST or address.sixtofour:  # the rest is local, or wraps an IPv4 address
            return False
    return address.is_global and not address.is_multicast


def is_listed(host: str, address: Address) -> bool:
    for listed in settings.PRIVATE_HOSTS:
        if listed.lower() == host:
            return True
        with suppress(ValueError):  # a name, not a network
            if address in ip_network(listed, strict=False):
                return True
    return False


def permitted_addresses(host: str, port: int) -> list[str]:
    """Connect to one of these, never to the name: a second look-up could give another answer."""
    try:
        addresses = [ip_address(address) for address in dict.fromkeys(resolve(host, port))]
    except (OSError, UnicodeError) as error:
        raise FetchError(_("No server is named %(host)s.") % {"host": host}) from error
    permitted = [str(address) for address in addresses if is_public(address) or is_listed(host, address)]
    if not permitted:
        message = _("%(host)s has a private address. An administrator can allow it in CITARIUM_PRIVATE_HOSTS.")
        raise FetchError(message % {"host": host})
    return permitted
