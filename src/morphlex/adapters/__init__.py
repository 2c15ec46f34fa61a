"""Thin adapters for other libraries. Each needs its extra."""
