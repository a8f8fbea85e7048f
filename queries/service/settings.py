"""What an operator can choose about the service."""

import ipaddress
from dataclasses import dataclass, field

from medsense.schema.errors import UsageError

_SHORTEST_TOKEN = 8


@dataclass(frozen=True)
class Limits:
    """Of each SQL query."""

    seconds: float = 20
    megabytes: int = 2000
    rows: int = 100_000

    def __post_init__(self) -> None:
        if not 0 < self.seconds < 1e6 or self.rows < 1:
            raise UsageError("--timeout and --max-rows must be above 0, and --timeout under a million.")

    @property
    def over_memory(self) -> str:
        return f"The query was stopped at the memory limit of {self.megabytes:,} MB."


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    token: str | None = field(default=None, repr=False)
    other_hosts: tuple[str, ...] = ()  # names under which a proxy passes requests on

    def __post_init__(self) -> None:
        if self.token is None and not is_loopback(self.host):
            raise UsageError(f"Others can reach --host {self.host!r}, so it needs --token or $MEDSENSE_TOKEN.")
        if self.token is None and self.other_hosts:
            raise UsageError("Others can reach a proxy, so --allow-host needs --token or $MEDSENSE_TOKEN.")
        if self.token is not None and not _is_usable(self.token):
            raise UsageError(f"A token needs at least {_SHORTEST_TOKEN} ASCII characters, and no spaces.")

    def answers_to(self, name: str) -> bool:
        """Away from loopback the machine's names are unknown, and the token keeps foreign pages out."""
        if not is_loopback(self.host) and not self.other_hosts:
            return True
        return is_loopback(name) or name in map(str.lower, (self.host, *self.other_hosts))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _is_usable(token: str) -> bool:
    return len(token) >= _SHORTEST_TOKEN and all("!" <= character <= "~" for character in token)
