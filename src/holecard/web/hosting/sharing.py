"""Where players can reach this server: on loopback, the local network, or a public address."""

import ipaddress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from holecard.core.errors import SetupError
from holecard.core.text import quote
from holecard.web.hosting.networks import lan_addresses

# Names that public DNS never answers for, so that no other site can point one at this machine.
_LOCAL_ENDINGS = (".local", ".localhost", ".lan", ".internal", ".home.arpa")
_MOST_NETWORKS = 20
_USUAL_PORTS = {"http": 80, "https": 443}
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class TunnelState(NamedTuple):
    phase: Literal["closed", "opening", "open"] = "closed"
    url: str = ""
    trouble: str = ""
    """Why it is not open, if the host did not ask for that."""


_NO_TUNNEL = TunnelState()


@dataclass(frozen=True)
class Sharing:
    port: int
    lan: bool = False
    """Whether the server is listening to the local network now."""
    public_url: str = ""
    proxies: tuple[Network, ...] = ()
    """Where, besides this machine, a proxy connects from."""
    visitors: bool = False
    tunnel: TunnelState = _NO_TUNNEL
    everywhere: bool = False
    """`--lan` was given, so it listens on any network."""
    networks: tuple[str, ...] = ()
    """Those on which sharing was turned on from the page."""

    @property
    def own_url(self) -> str:
        return f"http://localhost:{self.port}"

    @property
    def choices(self) -> dict[str, object]:
        """What is remembered for the next start."""
        url = lasting(self.public_url)
        return {"everywhere": self.everywhere, "networks": [*self.networks], "public_url": url}

    @property
    def online_url(self) -> str:
        """The address to send to players who are far away, if there is one."""
        return self.tunnel.url if self.tunnel.phase == "open" else self.public_url

    def exposed_at(self) -> str:
        """Something that names the way by which the internet can reach us, if it can."""
        own = lan_addresses() if self.lan else []
        public = (each for each in own if ipaddress.ip_address(each).is_global)
        return self.tunnel.url or self.public_url or str(next(iter([*self.proxies, *public]), ""))

    def shares_on(self, network: str) -> bool:
        return self.everywhere or network in self.networks

    def choosing(self, lan: bool, network: str) -> "Sharing":
        """These choices, once sharing has been turned on or off on this network."""
        others = [each for each in self.networks if each != network]
        networks = tuple(others + [network] * lan)[-_MOST_NETWORKS:]
        return replace(self, everywhere=self.everywhere and lan, networks=networks)

    @property
    def hosted(self) -> bool:
        """Whether it serves people to whom this machine's own network means nothing."""
        return bool(self.public_url and (self.proxies or self.visitors))

    def addresses(self) -> list[str]:
        """Where players might join, the likeliest first. Empty until the table is shared."""
        if self.hosted:
            return [self.public_url]
        local = [f"http://{address}:{self.port}" for address in lan_addresses()] if self.lan else []
        tunnel = self.tunnel.url if self.tunnel.phase == "open" else ""
        return [*filter(None, (tunnel, self.public_url)), *local]

    def client(self, peer: str, forwarded: str | None) -> str:
        """Who is asking. Behind our own proxy, that is the last hop, which the proxy added."""
        address = _address(peer)
        ours = address and (address.is_loopback or any(address in each for each in self.proxies))
        if forwarded and ours and (self.public_url or self.proxies or self.tunnel.url):
            address = _address(forwarded.rpartition(",")[2].strip()) or address
        if isinstance(address, ipaddress.IPv6Address):
            # One home has a whole /64.
            return str(address.ipv4_mapped or address.packed[:8].hex())
        return str(address)

    def answers_to(self, host: str) -> bool:
        try:
            name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        except ValueError:
            return False
        if "." not in name or name.endswith(_LOCAL_ENDINGS) or _address(name):
            return bool(name)
        return name in (urlsplit(self.public_url).hostname, urlsplit(self.tunnel.url).hostname)

    def is_own_origin(self, origin: str, host: str) -> bool:
        return origin.lower() in (
            f"http://{host}".lower(),
            f"https://{host}".lower(),
            self.public_url or None,
        )


@lru_cache(maxsize=1024)
def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def read_proxy(typed: str) -> Network:
    try:
        return ipaddress.ip_network(typed.strip(), strict=False)
    except ValueError:
        raise SetupError(
            f"--proxy takes an address or a network, like 172.17.0.0/16; not {quote(typed)}"
        ) from None


def lasting(public_url: str) -> str:
    """The address, unless it is a Quick Tunnel's, which will be another by the next start."""
    return "" if public_url.endswith(".trycloudflare.com") else public_url


def read_public_url(typed: str) -> str:
    """The origin of a tunnel or proxy, as a browser would send it. Empty for none."""
    text = typed.strip()
    if not text:
        return ""
    problem = SetupError(
        f"a public address is like https://cards.example.org, with no path; not {quote(text)}"
    )
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        port, name = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise problem from None
    plain = name and all(each.isalnum() or each in ".-_:" for each in name)
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in _USUAL_PORTS or not plain or extras:
        raise problem
    host = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{host}" + (
        "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    )
