"""The outside services that the guide reads, one module each."""
