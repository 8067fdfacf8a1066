"""Each command is a module here, and a row of this table."""

from . import card, compare, creatures, forecast, handout, odds, plan, roll, weapons

COMMANDS = {
    "odds": odds.COMMAND,
    "roll": roll.COMMAND,
    "compare": compare.COMMAND,
    "plan": plan.COMMAND,
    "forecast": forecast.COMMAND,
    "weapons": weapons.COMMAND,
    "card": card.COMMAND,
    "handout": handout.COMMAND,
    "creatures": creatures.COMMAND,
}
