"""Builds the static site that hosts its own runtime, and serves it on loopback."""

from armorlab.site.builder import build
from armorlab.site.server import serve

__all__ = ["build", "serve"]
