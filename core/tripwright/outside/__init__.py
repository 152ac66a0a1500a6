"""Asking outside services: their addresses, and a polite client."""
