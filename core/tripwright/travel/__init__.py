"""The ways between places: the travel table, and its sources."""
