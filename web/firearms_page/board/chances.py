"""Each opponent shows the chance that the shot in the form would drop it."""

from firearms_core.combat import sides
from firearms_core.engine import Figure, Work
from firearms_core.errors import InputError
from firearms_core.fight import Fight, shot
from firearms_core.scenario import Odds, SharedOdds, TargetOdds


class DropChances:
    """It keeps the sums of one redraw for the next, as most moves change few of them."""

    def __init__(self) -> None:
        self._odds: dict[int, TargetOdds] = {}

    def pose(self, fight: Fight) -> None:
        """Posing is quick, as nothing is worked out yet."""
        shared = SharedOdds({odds: odds for odds in self._odds.values()})
        self._odds = {}
        for number in sides.opponents(fight, fight.shooter_id) if fight.has_board else ():
            if fight.creatures[number].hp is not None and (odds := _at(fight, number, shared)):
                self._odds[number] = odds

    def known(self) -> dict[int, Figure]:
        known = ((number, odds.figures.get("p_drop")) for number, odds in self._odds.items())
        return {number: figure for number, figure in known if figure}

    def work_out(self) -> Work[None]:
        for odds in list(self._odds.values()):
            yield from odds.figure("p_drop")


def _at(fight: Fight, number: int, shared: SharedOdds) -> TargetOdds | None:
    """There are no odds against a creature that the shooter cannot attack as things stand."""
    scenario = shot.cut_to_rest_of_turn(fight, shot.form_scenario(fight, (number,)))
    try:
        return Odds.of(scenario, shared).targets[0] if scenario.reaches() else None
    except InputError:
        return None
