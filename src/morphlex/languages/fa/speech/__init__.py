"""Persian read aloud: a lexicon, rules for affixes and numbers, and a network for the rest."""
