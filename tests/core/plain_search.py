"""The best plan by exhaustive search in fractions, with none of the planner's short cuts.

It knows the three rule sets by name, and takes only each shot's damage from the library.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from firearms_core import InputError
from firearms_core.engine import exact, finish
from firearms_core.reading import read_scenario


def plain_search(fields):
    """The figures of the best plan, under their keys in `as_dict()`."""
    fields = dict(fields)
    turns, spares = fields.pop("turns", 3), fields.pop("spares", None)
    price = Fraction(str(fields.pop("price", 0.1))) / 100
    foes = fields.pop("foes", fields.get("targets", 1))
    start = read_scenario(fields)
    per_foe = {
        name: getattr(start, name) * (foes // len(getattr(start, name)))
        for name, field in start.live_fields.items()
        if field.per_target
    }
    can_aim = start.rules == "eldritch" and not start.is_plain and start.kind != "shotgun"
    extra = {"extra": 0} if "extra" in start.live_fields else {}

    square = 1 if start.rules == "suppress" else 5

    def ways(attack, aimed):
        bonus = {"attack": (start.attack[attack],)} if start.rules == "d20" else {}
        if start.is_plain or start.rules == "suppress":
            return [bonus]
        if start.rules == "d20":
            return [{**bonus, "mode": (mode,)} for mode in start.modes]
        return [{"shots": shots, "aim": aimed} for shots in range(1, start.rate + 1)]

    @cache
    def volleys(turn, attack, aimed, standing):
        found = []
        for width in range(1, min(start.target_count, len(standing)) + 1):
            values = {
                name: tuple(each[foe] for foe in standing[:width]) for name, each in per_foe.items()
            }
            moves = zip(values["range"], values["flee"], strict=True)
            values["range"] = tuple(max(min(at, square), at + turn * step) for at, step in moves)
            if start.is_plain and values["range"][0] > square:
                continue
            values |= {"targets": width} if "targets" in start.fields else {}
            for way in ways(attack, aimed):
                try:
                    plan = start.with_values({**values, **way, **extra, "loaded": None}).plan
                except InputError:
                    continue
                found.append((plan.attacks, width))
        return [
            [(fed[-1].rounds * len(fed), _outcomes(fed, width)) for fed in _prefixes(attacks)]
            for attacks, width in found
        ]

    def ends_turn(turn, loaded, spares, jammed, aimed, hps, taking=1):
        """Its figures are the score, rounds and damage, and then the foes down and all down."""
        figures = list(play(min(turns, turn + taking), 0, loaded, spares, jammed, aimed, hps))
        for ended in range(turn, min(turns, turn + taking)):
            figures[0] += hps.count(0)
            figures[3 + ended] += hps.count(0)
            figures[3 + turns + ended] += not any(hps)
        return figures

    @cache
    def play(turn, attack, loaded, spares, jammed, aimed, hps):
        standing = tuple(foe for foe, hp in enumerate(hps) if hp)
        if turn == turns:
            lost = sum(per_foe["hp"]) - sum(hps)
            return Fraction(lost, 20), 0, lost, *[0] * (2 * turns)
        firing = []
        for prefixes in [] if jammed else volleys(turn, attack, aimed, standing):
            if fed := [outcomes for rounds, outcomes in prefixes if rounds <= loaded]:
                firing.append((fire(fed[-1], turn, attack, loaded, spares, hps, standing), fed[-1]))
        firing.sort(key=lambda pair: sum(chance * spent for (_, spent, _), chance in pair[1]))
        choices = [figures for figures, _ in firing]
        mending, needless = [], []
        if not attack and not start.is_plain:
            if jammed:
                taking = start.clear_turns
                mending.append(
                    ends_turn(turn, loaded, spares, False, aimed and not taking, hps, taking)
                )
            elif can_aim:
                needless.append(ends_turn(turn, loaded, spares, False, True, hps))
            taken = min(start.capacity - loaded, start.capacity if spares is None else spares)
            if taken and not jammed:
                left, taking = None if spares is None else spares - taken, start.reload_turns
                (mending if loaded < fewest else needless).append(
                    ends_turn(turn, loaded + taken, left, False, aimed and not taking, hps, taking)
                )
        choices += [*mending, ends_turn(turn, loaded, spares, jammed, False, hps), *needless]
        return max(choices, key=lambda figures: figures[0])

    def fire(outcomes, turn, attack, loaded, spares, hps, standing):
        total = [0] * (3 + 2 * turns)
        for (dealt, spent, jammed), chance in outcomes:
            left = list(hps)
            for place, damage in enumerate(dealt):
                left[standing[place]] = max(0, left[standing[place]] - damage)
            is_last = jammed or attack + 1 == start.attack_count
            state = loaded - spent, spares, jammed, False, tuple(left)
            figures = ends_turn(turn, *state) if is_last else play(turn, attack + 1, *state)
            total[0] += chance * (figures[0] - price * spent)
            total[1] += chance * (figures[1] + spent)
            for at in range(2, len(total)):
                total[at] += chance * figures[at]
        return tuple(total)

    aimed = can_aim and start.aim
    modes = getattr(start, "modes", ["sf"])
    fewest = min({"sf": 1, "df": 2, "tf": 3}.get(mode) or int(mode[1:]) for mode in modes)
    score, rounds, damage, *down = play(0, 0, start.loaded, spares, False, aimed, per_foe["hp"])
    return {
        "score": score,
        "mean_rounds": rounds,
        "mean_damage": damage,
        "mean_down_by_turn": down[:turns],
        "all_down_by_turn": down[turns:],
    }


def _prefixes(attacks):
    return [attacks[: count + 1] for count in range(len(attacks))]


@cache
def _outcomes(attacks, width):
    """The chance of each (damage to each foe, rounds spent, jammed)."""
    going, stopped = {((0,) * width, 0): Fraction(1)}, defaultdict(Fraction)
    for attack in attacks:
        going = {(dealt, spent + attack.rounds): chance for (dealt, spent), chance in going.items()}
        for shot in attack.shots:
            before, going = going, defaultdict(Fraction)
            for (dealt, spent), chance in before.items():
                for damage, jams, share in _shot(shot):
                    after = tuple(n + damage * (at == shot.target) for at, n in enumerate(dealt))
                    (stopped if jams else going)[after, spent] += chance * share
    ends = [(False, going), (True, stopped)]
    return [((*key, jams), p) for jams, found in ends for key, p in found.items() if p]


@cache
def _shot(shot):
    tally = finish(exact.total_damage([shot], shot.target))
    chances = [Fraction(weight, tally.denominator) for weight in tally.weights]
    jam = exact.p_stoppage([shot])
    if jam:
        chances[shot.damage.highest] -= jam
    ends = [(shot.damage.highest, True, jam), *((n, False, p) for n, p in enumerate(chances))]
    return [end for end in ends if end[2]]
