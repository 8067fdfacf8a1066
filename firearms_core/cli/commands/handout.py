"""`firearms handout` prints the whole armoury and the house rules, to paste into a wiki."""

from dataclasses import asdict

from ...errors import InputError, Unreadable
from ...schema import Text
from ...share import DEFAULT_TITLE, make_handout
from ...text import as_text
from .. import inputs
from ..layout import as_json, remark
from ..request import Command, Request, Setting

TITLE = Setting("title", "TEXT", f"Its heading. Default: {DEFAULT_TITLE}.")
BUILT_IN = Setting("built_in", None, "With --armoury, list the built-in guns after your own.")


def run(request: Request) -> str:
    markup, site, rules = inputs.markup(request), inputs.site(request), inputs.scenario(request)
    gun_types = list(inputs.armoury(request).values())
    if "built_in" in request.settings or not request.setting("armoury"):
        gun_types += rules.gun_types.values()
    handout = make_handout(rules, gun_types, site, _title(request))
    if site is None:
        remark("The handout has no links. Give the calculator's address with --site=URL.")
    return as_json(asdict(handout)) if "json" in request.settings else markup.write(handout)


def _title(request: Request) -> str:
    try:
        return Text().read(as_text(request.setting("title")))
    except Unreadable as fault:
        raise InputError("title", str(fault)) from None


COMMAND = Command(
    "Every gun in one table, and the house rules, for a wiki.",
    run,
    (*inputs.COMMON, inputs.FORMAT, inputs.SITE, TITLE, BUILT_IN),
    takes_a_shot=False,
)
