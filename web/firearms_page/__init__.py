"""The page's Python turns what a player does into moves, and the saved state into HTML.

Only `browser` touches the browser, so the same code draws the page at build time and in tests.
"""
