"""The stages of analysis. None of them names a language."""
