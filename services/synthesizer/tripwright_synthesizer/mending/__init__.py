"""Mending someone else's itinerary: what is at fault changes, and the rest stays as written."""
