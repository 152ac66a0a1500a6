"""The optional language model, as docs/models.md describes. ADK loads only when it is used."""
