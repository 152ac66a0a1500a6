"""Building a guide from the live sources and from imported files."""
