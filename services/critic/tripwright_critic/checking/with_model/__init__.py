"""Reading an itinerary with a model. It points at words, and code verifies and works them out."""
