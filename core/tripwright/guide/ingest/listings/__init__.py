"""Turning what sources list into the facts that a plan can rely on."""
