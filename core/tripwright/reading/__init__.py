"""Reads a traveller's wishes from ordinary English, by rule, as docs/requests.md describes."""

from tripwright.reading.dialogue import read_request

__all__ = ["read_request"]
