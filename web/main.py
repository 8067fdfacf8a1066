"""PyScript runs this script once the interpreter is up."""

from firearms_page.browser import start

start()
