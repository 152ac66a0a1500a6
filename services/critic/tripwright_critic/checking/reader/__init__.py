"""What the lines of a day say is done, by rule."""
