"""Hashed features of word types, and the 8-bit network that reads them."""
