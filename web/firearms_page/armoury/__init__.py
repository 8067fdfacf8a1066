"""A group's own guns are listed, edited and imported here."""
