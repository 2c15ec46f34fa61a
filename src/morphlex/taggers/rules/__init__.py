"""Rule files: their syntax, and how they are run."""
