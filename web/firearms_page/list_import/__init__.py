"""A list of guns or of creatures is pasted, opened and previewed here."""
