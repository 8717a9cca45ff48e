"""Who may talk to the server: the token, and the Host and Origin checks."""

from __future__ import annotations

import hashlib
import hmac
import ipaddress
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import urlsplit

from ...errors import InvalidInput
from ...store import files, side_files
from .messages import Refused

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_SHORTEST_TOKEN = 16  # for one that its owner wrote into the file; ours have 43 characters


def token_path(store: str, only_profile: str | None) -> Path:
    """A server for one profile has a token of its own, which opens no other server."""
    if only_profile is None:
        return Path(store + side_files.TOKEN)
    digest = hashlib.sha256(only_profile.encode()).hexdigest()[:12]
    return Path(store + side_files.PROFILE_TOKEN.format(digest=digest))


def load_token(path: Path, *, renew: bool) -> str:
    """It outlives the server, so that clients are set up once."""
    if renew or not path.exists():
        files.replace(str(path), f"{secrets.token_urlsafe(32)}\n".encode())
    path.chmod(0o600)
    token = path.read_text("utf-8-sig", "replace").strip()
    if len(token) < _SHORTEST_TOKEN or not all("!" <= character <= "~" for character in token):
        raise InvalidInput(
            f"{path} must hold a token of at least {_SHORTEST_TOKEN} ASCII characters, with no "
            "spaces. Add --new-token to make one"
        )
    return token


def _host_name(address: str) -> str | None:
    """Of `name`, `name:port` or a URL."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        return parts.hostname if parts.username is None else None
    except ValueError:
        return None


def _is_ip_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Gate:
    def __init__(self, token: str, names: Iterable[str], *, is_loopback: bool) -> None:
        self._token = token.encode()
        self._is_loopback = is_loopback
        self._names = set(_LOOPBACK_NAMES)
        for written in names:
            name = written if _is_ip_address(written) else _host_name(written)
            if not name or "*" in name:
                raise InvalidInput(f"{written!r} is not a host name such as memory.example.com")
            self._names.add(name)

    def check_source(self, headers: Mapping[str, str]) -> None:
        """Keeps other sites' pages out, also when their name is made to resolve to this machine."""
        host = _host_name(headers.get("host", "")) or ""
        if host not in self._names and (self._is_loopback or not _is_ip_address(host)):
            raise Refused(403, "this Host is not allowed. Start the server with --allow-host NAME")
        if "origin" in headers and _host_name(headers["origin"]) not in {*self._names, host}:
            raise Refused(403, "pages from this Origin may not call the server")

    def check_token(self, headers: Mapping[str, str], in_url: str) -> None:
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        offered = (bearer.strip() if scheme.lower() == "bearer" else "", in_url)
        if not any(hmac.compare_digest(token.encode(), self._token) for token in offered):
            raise Refused(
                401,
                "the token is missing or wrong. `serve` names the file that holds it; send it as "
                "`Authorization: Bearer TOKEN` or `?token=TOKEN`",
                {"WWW-Authenticate": "Bearer"},
            )
