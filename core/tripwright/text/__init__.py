"""The one parser each of amounts, currencies, clocks, dates, names and tables."""
