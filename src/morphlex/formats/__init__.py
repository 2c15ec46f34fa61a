"""Reading users' files, and writing analyses."""
