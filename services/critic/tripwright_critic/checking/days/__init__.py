"""Which lines of an itinerary belong to which day. `outline` puts the rest together."""
