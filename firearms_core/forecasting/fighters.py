"""The quick loop keeps each creature's running counts, and its totals over all the fights."""

from ..combat import Combat, Side, reloading, scenarios, wounds
from ..tactics import acts
from .cues import DOWN, CueBook, Footing, Stock

Bullets = tuple[tuple[int, ...], tuple[int | None, ...]]
"""Each weapon has its load and spares. The last of each is for bare hands."""


class Team:
    """A team holds the standing creatures of one side, by place."""

    __slots__ = ("crowds", "gangs_up", "occupied", "standing")

    def __init__(self, gangs_up: bool) -> None:
        self.gangs_up = gangs_up
        self.crowds: dict[int, list[Fighter]] = {}
        self.occupied = 0
        """It has a bit for each place in `crowds`."""
        self.standing = 0


class Fighter:
    """A fighter's `hp` includes temporary hit points, since they go first and nobody heals."""

    __slots__ = (
        "bullets", "caps", "dead_at", "deaths", "downs", "dry_fights", "fired", "first_bullets",
        "first_footing", "first_hp", "first_load", "first_target", "footing", "hp", "hp_left",
        "last_dry", "load", "number", "opponents", "own_hp", "pools", "ranges", "target", "team",
    )  # fmt: skip

    def __init__(self, number: int, team: Team, opponents: Team) -> None:
        self.number, self.team, self.opponents = number, team, opponents
        self.footing = self.first_footing = DOWN
        self.target = self.first_target = self
        self.hp = self.first_hp = self.own_hp = self.load = self.first_load = 0
        self.bullets: Bullets = (), ()
        self.first_bullets = self.bullets
        self.pools: list[str] = []
        self.caps: list[int] = []
        self.dead_at: int | None = None
        self.ranges: dict[Fighter, int] = {}
        """These were typed, and differ from the gap."""
        self.downs = self.deaths = self.dry_fights = self.last_dry = self.fired = self.hp_left = 0

    def set_up(self, combat: Combat, book: CueBook) -> None:
        creature = combat.creatures[self.number]
        guns = [scenarios.weapon_scenario(combat, weapon) for weapon in creature.weapons]
        self.pools = ["" if gun.is_plain else reloading.pool_of(creature, gun) for gun in guns]
        loads, spares = zip(*reloading.supplies(combat, creature), (0, None), strict=True)
        self.bullets = self.first_bullets = loads, spares
        self.hp = self.first_hp = creature.damage_to_drop or 0
        self.own_hp, self.dead_at = creature.hp or 0, wounds.dead_at(combat, creature)
        self.load = self.first_load = loads[creature.held]
        rested = posture = book.playbook.posture(creature)
        if not posture.is_first_attack:
            rested = book.playbook.posture(creature.between_turns())
        self.caps = [*(max(arm.needs, default=0) for arm in rested.arms), 0]
        place, stock = book.steps(creature.in_fight.place), self.stock(creature.held, len(guns))
        is_typed = any(self.number in pair for pair in combat.ranges)
        self.first_footing = book.footing(posture, place, stock, is_typed)

    def stock(self, held: int, count: int) -> Stock:
        """Bullets beyond what any one attack needs make no difference to the tactics."""
        (loads, spares), stock = self.bullets, []
        for at, cap in enumerate(self.caps[:count]):
            left = spares[at]
            loaded = 0 if at == held else min(loads[at], cap)
            stock.append((loaded, cap if left is None or left > cap else left))
        return tuple(stock)

    def restock(self, act: acts.Act, before: Footing, held: int) -> None:
        """It reloads, or takes up another weapon."""
        loads, spares = list(self.bullets[0]), self.bullets[1]
        was_held = before.posture.held
        loads[was_held] = self.load
        if act is acts.Chore.RELOAD:
            capacity, pool = before.posture.hand.capacity, self.pools[held]
            loads[held], left = reloading.top_up(capacity, self.load, spares[held])
            shared = zip(self.pools, spares, strict=False)
            spares = (*[left if other == pool else count for other, count in shared], None)
        self.fired += loads[held] - self.load
        self.load, self.bullets = loads[held], (tuple(loads), spares)


def teams(focus: frozenset[Side]) -> dict[Side, Team]:
    return {side: Team(side in focus) for side in (Side.PARTY, Side.FOES)}
