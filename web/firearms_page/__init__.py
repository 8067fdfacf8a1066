"""The page's Python: it turns what a player does into moves, and a table into HTML.

Only `browser` touches the browser, so the same code draws the page at build time and in tests.
"""
