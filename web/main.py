"""The script that PyScript runs once the interpreter is up."""

from firearms_page.browser import start

start()
