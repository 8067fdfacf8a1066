"""The breakdown names every modifier, the damage, the checks and the exact fractions."""

from collections.abc import Iterator

import htpy as h

from firearms_core.engine import Plan, Shot, breakdown, exact
from firearms_core.scenario import Odds
from firearms_core.schema import UnknownAC
from firearms_core.text import exactly, percent, signed

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.figures import NAMES


def workings(now: Situation, odds: Odds | None) -> Iterator[h.Node]:
    scenario, plan = now.scenario, now.plan
    if scenario is None or plan is None:
        yield h.p(".withdrawn")["No shot to work out until the note above is seen to."]
        return
    yield h.dl(".workings")[_rolls(now, plan), _damage(now, plan), _checks(plan)]
    if notes := list(scenario.notes()):
        yield h.ul(".notes")[(h.li[note] for note in notes)]
    if odds is None:
        return
    fractions = _fractions(now, odds) if "exact" in now.view.shown else None
    yield controls.fold(now.view, "exact", "Exact fractions", fractions)


def _rolls(now: Situation, plan: Plan) -> Iterator[h.Node]:
    lines = breakdown.lines(plan)
    for line in lines:
        shot, parts = line.shot, [line.label]
        if lines[-1].attack > 1:
            parts.insert(0, f"Attack {line.attack}")
        if len(plan.hit_points) > 1:
            parts.append(f"at {now.target_names[shot.target]}")
        yield h.div(class_=not line.fired and "unfired")[
            h.dt[h.b["/".join([signed(shot.to_hit)] * line.count)]],
            h.dd[
                breakdown.terms_text(shot.terms),
                h.small[" · ".join(parts) + ("" if line.fired else " · not fired")],
                line.fired and _bullets(shot),
            ],
        ]


def _bullets(shot: Shot) -> h.Node:
    if shot.burst is None or isinstance(shot.ac, UnknownAC):
        return None
    landed = exact.bullets_landed(shot)
    return h.ul(".landed", aria_label="Bullets landed")[
        (
            h.li(data_bullets=str(count), data_exact=exactly(chance))[
                f"{count or 'none'} land{'s' * (count == 1)} ", h.b[percent(chance)]
            ]
            for count, chance in zip(landed.outcomes(), landed.probabilities(), strict=True)
        )
    ]


def _damage(now: Situation, plan: Plan) -> Iterator[h.Node]:
    texts = {breakdown.damage_text(shot): shot for shot in plan.shots}
    house = f" The dice are a {breakdown.HOUSE}."
    is_house = "damage" in now.form.fields and now.form.is_house("damage")
    for text, shot in texts.items():
        yield h.div[h.dt[h.b[str(shot.damage.dice)]], h.dd[f"{text}.", is_house and house]]


def _checks(plan: Plan) -> Iterator[h.Node]:
    for check in breakdown.checks(plan):
        yield h.div[h.dt[h.b["d20"]], h.dd[breakdown.check_text(check), h.small[check.label]]]


def _fractions(now: Situation, odds: Odds) -> h.Element:
    rows = [
        (f"{who}: {NAMES[name]}" if len(odds.targets) > 1 else NAMES[name], figure.known)
        for who, target in zip(now.target_names, odds.targets, strict=True)
        for name, figure in target.figures.items()
    ]
    rows += [(chance.label, chance.value) for chance in odds.scenario.chances()]
    return h.dl(".workings.fractions")[
        (
            h.div[
                h.dt[controls.sentence(label)],
                h.dd["Working it out…" if value is None else exactly(value)],
            ]
            for label, value in rows
        )
    ]
