"""The rules restated the obvious way in icepool, sharing no code with the product.

Each function takes every field as a plain value, and returns what `odds().as_dict()` should.
"""

from fractions import Fraction
from math import ceil

from icepool import Die, d, d20

ROLLS = {"sf": 1, "df": 2, "tf": 3}
BURSTS = {"b3": 3, "b5": 5, "b10": 10, "b50": 50}
HEAVY_RECOIL = [0, 0, 0, 0, 1, 1, 2, 2, 3, 3]
ZERO = Die([0])


def hits(natural, to_hit, ac):
    return natural == 20 or (natural > 1 and natural + to_hit >= ac)


def chance_to_hit(to_hit, ac):
    return Fraction(sum(hits(natural, to_hit, ac) for natural in range(1, 21)), 20)


def dice_of(damage):
    """`damage` is written as 2d6+1d4-1, with its dice first."""
    total = ZERO
    for term in damage.replace("-", "+-").split("+"):
        count, _, sides = term.partition("d")
        total += int(count) @ d(int(sides)) if sides else int(count)
    return total


def at_least(floor, die):
    return die.map(lambda total: max(floor, total))


def target(damage, p_hit, hp):
    return {
        "p_hit": str(p_hit),
        "mean_damage": str(Fraction(damage.mean())),
        **({} if hp is None else {"p_drop": str(damage.probability(">=", hp))}),
        "damage": {str(n): str(damage.probability(n)) for n, weight in damage.items() if weight},
    }


def d20_roll(f, to_hit, index, size):
    ac, recoil = f["ac"][index], max(0, f["recoil"] - f["brake"])
    armour = max(0, f["dr"][index] - f["penetration"])

    def bullet(die):
        return at_least(0, at_least(1, die) - armour)

    plain = dice_of(f["damage"])
    ordinary = bullet(plain + f["damage_bonus"])
    critical = bullet(f["multiplier"] @ (plain + f["damage_bonus"]))

    def resolve(natural):
        if not hits(natural, to_hit, ac):
            return 0
        first = ordinary
        if natural >= f["threat"]:
            first = d20.map(lambda second: critical if hits(second, to_hit, ac) else ordinary)
        landed = min(size, 1 + max(0, natural + to_hit - ac) // (2 + recoil))
        if f["range"][index] <= 5:
            landed = size
        return first + (landed - 1) @ bullet(plain) if landed > 1 else first

    return d20.map(resolve)


def d20_odds(**f):
    recoil = max(0, f["recoil"] - f["brake"])
    base = f["accuracy"] + f["modifier"] - (HEAVY_RECOIL[recoil] if recoil < 10 else 4)
    by_mode = {"sf": 0, "df": -max(1, ceil(recoil / 2)), "tf": -max(2, recoil), "b3": 3}
    totals, misses = [ZERO] * f["targets"], [Fraction(1)] * f["targets"]
    line, rounds = [], 0
    for attack, mode in zip(f["attack"], f["mode"], strict=True):
        needed = (ROLLS | BURSTS)[mode]
        if rounds + needed > f["loaded"]:
            break
        rounds += needed
        for shot in range(ROLLS.get(mode, 1)):
            index = shot % f["targets"]
            to_hit = attack + base + by_mode.get(mode, f["burst_bonus"])
            to_hit -= 2 * (f["range"][index] // f["increment"])
            to_hit -= 4 if f["targets"] > 1 and mode in ("df", "tf") else 0
            line.append(to_hit)
            totals[index] += d20_roll(f, to_hit, index, BURSTS.get(mode, 1))
            misses[index] *= 1 - chance_to_hit(to_hit, f["ac"][index])
    each = zip(totals, misses, f["hp"], strict=True)
    targets = [target(total, 1 - miss, hp) for total, miss, hp in each]
    return {"to_hit": line, "rounds": rounds, "targets": targets}


def eldritch_attack(f, index):
    """The modifier, and a die of (hit, damage, jammed)."""
    n, feet, step = f["shots"], f["range"][index], 20 if f["aim"] else 10
    dice, flat = d(6), n
    if f["kind"] == "rifle":
        step = (50 if f["aim"] and f["scope"] else step) * (2 if f["tripod"] else 1)
        dice = 2 @ d(10) if f["elephant"] else d(10)
    to_hit = f["attack"] + f["modifier"] + 4 * f["still"] + n
    if f["kind"] == "shotgun":
        dice, flat = (n + 1) @ d(6), -(feet // 10)
    else:
        to_hit -= feet // step
    hit = dice.map(lambda roll: (1, max(0, roll + flat), f["jams"] and roll == dice.max_outcome()))
    miss = (0, 0, False)
    return to_hit, d20.map(lambda natural: hit if hits(natural, to_hit, f["ac"][index]) else miss)


def eldritch_odds(**f):
    fed = min(f["targets"], f["loaded"] // f["shots"])
    line, targets, working = [], [], Die([True])
    for index in range(f["targets"]):
        outcome = Die([(0, 0, False)])
        if index < fed:
            to_hit, attack = eldritch_attack(f, index)
            line.append(to_hit)
            outcome = working.if_else(attack, Die([(0, 0, True)]))
            working = outcome.marginals[2].map(lambda jammed: not jammed)
        hit, damage = outcome.marginals[0], outcome.marginals[1]
        targets.append(target(damage, hit.probability(1), f["hp"][index]))
    is_checked = f["elephant"] and not f["braced"] and not f["tripod"]
    return {
        "to_hit": line,
        "rounds": fed * f["shots"],
        "targets": targets,
        "p_jam": str(working.probability(False)),
        "p_mishap": str(d20.probability(">", f["strength"]) if is_checked else 0),
    }


def suppress_odds(**f):
    squares, ac, rounds = f["range"][0], f["ac"][0], f["extra"] + f["aid"]
    penalties = [
        f["extra"] > 0,
        squares > f["short"],
        f["target_prone"] and squares > 1,
        f["shooter_prone"],
        f["shooter_suppressed"] and squares >= 5,
    ]
    to_hit = f["attack"] + f["modifier"] + 2 * f["target_suppressed"] - 2 * sum(penalties)
    damage = at_least(0, dice_of(f["damage"]) + f["damage_bonus"])

    def resolve(natural):
        if natural == 20 and natural + to_hit >= ac:
            return damage.max_outcome()
        return damage if hits(natural, to_hit, ac) else 0

    save = d20 + f["save"] + (5 if f["dirt"] or f["target_prone"] else -rounds)
    return {
        "to_hit": [to_hit],
        "rounds": 1 + f["extra"],
        "targets": [target(d20.map(resolve), chance_to_hit(to_hit, ac), f["hp"][0])],
        "p_suppressed": str(save.probability("<", 10) if rounds else 0),
    }


def expected(rules, **fields):
    return {"d20": d20_odds, "eldritch": eldritch_odds, "suppress": suppress_odds}[rules](**fields)
