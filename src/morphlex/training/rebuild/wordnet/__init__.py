"""Compile WordNet, and train what is built on it."""
