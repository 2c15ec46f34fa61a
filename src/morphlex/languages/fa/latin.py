"""Persian in Latin letters: the public home of the format's two functions."""

from morphlex.formats.latin import LETTERS, from_latin, to_latin

__all__ = ["LETTERS", "from_latin", "to_latin"]
