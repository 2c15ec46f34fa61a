"""How the shipped models are made. Users' own training needs none of it."""
