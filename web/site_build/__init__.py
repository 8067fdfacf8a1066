"""`build.py` runs these steps, in the order that `site.build_site` shows."""
