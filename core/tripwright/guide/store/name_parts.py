from tripwright.text.names import lexicon, name_words, plain_words  # TEMPORARY

__all__ = ["lexicon", "name_words", "plain_words"]
