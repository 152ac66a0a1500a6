"""The forecast of rain."""
