"""Search: the vector space model, with WordNet."""
