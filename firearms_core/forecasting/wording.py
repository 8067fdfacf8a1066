"""A forecast is put into words with no more digits than its margin allows."""

from collections.abc import Iterator
from math import floor

from ..combat import Combat, scenarios
from ..schema import FEET_PER_SQUARE
from ..tactics import NEAR_FEET
from ..text import counted
from .figures import CreatureForecast, Forecast
from .line_up import MOST_ROUNDS

# With a margin under this, a chance has a decimal place.
_FINE_MARGIN = 0.002
# What never came up in N fights is rarer than this many in N, 19 times in 20.
_UNSEEN = 3

LEFT_OUT = (
    "Nobody heals, bleeds, flees, surrenders, splits fire or takes new cover, and massive damage "
    "is left out. Neutrals, and creatures that are set to flee, take no part."
)


def chance(forecast: Forecast, share: float) -> str:
    """What was too rare to measure is given by its bound, and never as 0% or 100%."""
    places = int(forecast.margin < _FINE_MARGIN)
    scale = 10**places
    least = -(-_UNSEEN * 100 * scale // forecast.fights)
    units = _nearest(share * 100 * scale)
    if units < least:
        return f"<{least / scale:.{places}f}%"
    if units > 100 * scale - least:
        return f">{100 - least / scale:.{places}f}%"
    return f"{units / scale:.{places}f}%"


def amount(mean: float) -> str:
    """A mean of rounds, hit points or bullets is given to the nearest whole one."""
    return "<1" if 0 < mean < 0.5 else f"{_nearest(mean):,}"


def margin(forecast: Forecast) -> str:
    places = int(forecast.margin < _FINE_MARGIN)
    points = -floor(-forecast.margin * 100 * 10**places) / 10**places
    within = f"{points:.{places}f} point{'' if points == 1 else 's'}"
    return f"From {counted(forecast.fights, 'fight')}: each chance is good to about {within}."


def summary(forecast: Forecast) -> str:
    return " ".join(_sentences(forecast))


def risk(forecast: Forecast) -> str:
    """The summary opens with this sentence."""
    falls = _in_prose(forecast, forecast.p_loss)
    was_down = not forecast.p_down_count[0] and len(forecast.p_down_count) > len(forecast.party) + 1
    if len(forecast.party) == 1:
        return f"{forecast.party[0].name} drops in {falls} of fights."
    drops = _in_prose(forecast, forecast.p_new_down)
    return (
        f"Someone{' else' * was_down} drops in {drops} of fights, and the party falls in {falls}."
    )


def row(forecast: Forecast, creature: CreatureForecast) -> dict[str, str]:
    """One creature's figures go by their headings. Those that cannot apply to it are dashes."""
    has_gun = creature.mean_bullets > 0 or creature.p_dry > 0
    dead = {} if creature.p_dead is None else {"Dies": chance(forecast, creature.p_dead)}
    return {
        "Drops": chance(forecast, creature.p_down),
        **dead,
        "HP left": amount(creature.mean_hp),
        "Bullets": amount(creature.mean_bullets) if has_gun else "-",
        "Runs dry": chance(forecast, creature.p_dry) if has_gun else "-",
    }


def tactics(combat: Combat) -> list[str]:
    """Distances are in the group's units."""
    rules = scenarios.house_scenario(combat)
    near = rules.spoken(NEAR_FEET // FEET_PER_SQUARE * rules.one_square())
    return [
        "Everyone clears a jam, reloads only when the gun cannot fire, and fights unarmed when "
        "nothing else is left.",
        f"Everyone keeps a target until it drops. A new one is picked at random among those within "
        f"{near} of the nearest; a side that gangs up picks the weakest of them.",
        "Each attack uses the fewest bullets that do nine tenths of the best damage, unless the "
        "creature is held to one way. A weapon that does half as much again is drawn.",
        f"Claws and blades close in. So does a character whose gun would do four times the damage "
        f"at {near}. A foe with a gun holds its ground while it can do any harm.",
        LEFT_OUT,
    ]


def _sentences(forecast: Forecast) -> Iterator[str]:
    party = forecast.party
    yield risk(forecast)
    if forecast.p_undecided > forecast.margin:
        undecided = _in_prose(forecast, forecast.p_undecided)
        yield f"In {undecided} it is undecided after {MOST_ROUNDS} rounds."
    yield f"About {counted(_nearest(forecast.mean_rounds), 'round')}."
    first, *others = sorted(party, key=lambda creature: -creature.p_down)
    if others and first.p_down - others[0].p_down > forecast.margin:
        yield f"{first.name} is most at risk."
    shooter = max(party, key=lambda c: (c.p_dry * (c.p_dry > forecast.margin), c.mean_bullets))
    if bullets := _nearest(shooter.mean_bullets):
        dry = f", and runs dry in {_in_prose(forecast, shooter.p_dry)}" if shooter.p_dry else ""
        yield f"{shooter.name} fires {counted(bullets, 'bullet')}{dry}."


def _in_prose(forecast: Forecast, share: float) -> str:
    return chance(forecast, share).replace("<", "under ").replace(">", "over ")


def _nearest(number: float) -> int:
    return floor(number + 0.5)
