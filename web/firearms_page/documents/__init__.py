"""The site's HTML documents are drawn here, at build time."""
