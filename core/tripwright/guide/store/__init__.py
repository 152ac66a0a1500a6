"""Each city's places: reading them, and finding one by name."""
