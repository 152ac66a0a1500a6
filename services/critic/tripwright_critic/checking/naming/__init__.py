"""Which places a line names."""
