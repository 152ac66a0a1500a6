"""The money in someone's itinerary: its totals, and its budget."""
