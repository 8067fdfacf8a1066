"""`firearms card` prints one gun, to paste into a wiki."""

from dataclasses import asdict

from ...share import make_card
from .. import inputs
from ..layout import as_json, remark
from ..request import Command, Request


def run(request: Request) -> str:
    markup, site = inputs.markup(request), inputs.site(request)
    card = make_card(inputs.scenario(request, inputs.armoury(request)), site)
    if site is None:
        remark("The card has no link. Give the calculator's address with --site=URL.")
    return as_json(asdict(card)) if "json" in request.settings else markup.write(card)


COMMAND = Command(
    "A weapon card to paste into a wiki.", run, (*inputs.COMMON, inputs.FORMAT, inputs.SITE)
)
