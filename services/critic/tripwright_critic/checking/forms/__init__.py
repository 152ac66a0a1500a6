"""The forms that itineraries come in, each read into the same lines."""
