"""What the core's tests share: legal scenarios, loaded dice, and shorthand for a fight."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import strategies as st

from firearms_core import InputError, odds
from firearms_core.combat import Side
from firearms_core.fight import conditions, firing, new_fight, roster, saves_due, shot, turn_passing
from firearms_core.form import Editing, open_link
from firearms_core.reading import link
from firearms_core.rules import RULE_SETS
from firearms_core.scenario import Ends
from firearms_core.schema import Owner

ROUNDS = {"sf": 1, "df": 2, "tf": 3, "b3": 3, "b5": 5, "b10": 10}
whole, flag = st.integers, st.booleans()
damages = st.sampled_from(["1d4", "2d6", "1d8+2", "1d6-3", "1d4+1d6+1", "2d3-7", "1d1", "3"])


def _targets(draw, count, farthest):
    def each(values):
        return draw(st.lists(values, min_size=count, max_size=count))

    return {
        "ac": each(whole(0, 30)),
        "hp": each(st.none() | whole(1, 30)),
        "range": each(whole(0, min(6, farthest)) | whole(0, farthest)),
        "modifier": draw(whole(-4, 4)),
    }


@st.composite
def d20_scenarios(draw):
    modes = draw(st.lists(st.sampled_from(list(ROUNDS)), min_size=1, max_size=3))
    count = draw(whole(1, max(ROUNDS[mode] if mode[1] == "f" else 1 for mode in modes)))
    increment = draw(whole(5, 40))
    return {
        "rules": "d20",
        "modes": list(ROUNDS),
        "mode": modes,
        "attack": [draw(whole(-5, 20)) for _ in modes],
        "targets": count,
        "increment": increment,
        "capacity": 30,
        "loaded": draw(st.just(30) | whole(ROUNDS[modes[0]], 12)),
        "damage": draw(damages),
        "dr": [draw(whole(0, 9)) for _ in range(count)],
        "threat": draw(whole(2, 20)),
        "multiplier": draw(whole(1, 3)),
        **{name: draw(whole(0, 12)) for name in ("recoil", "penetration")},
        **{name: draw(whole(-3, 4)) for name in ("accuracy", "damage_bonus", "burst_bonus")},
        "brake": draw(whole(0, 3)),
        **_targets(draw, count, 10 * increment),
    }


@st.composite
def eldritch_scenarios(draw):
    kind, shots = draw(st.sampled_from(["smg", "rifle", "shotgun", "pistol"])), draw(whole(1, 4))
    count = draw(whole(1, 3)) if kind == "smg" else 1
    return {
        "rules": "eldritch",
        "kind": kind,
        "rate": 4,
        "shots": shots,
        "targets": count,
        "capacity": 12,
        "loaded": draw(st.just(12) | whole(shots, 12)),
        "elephant": kind == "rifle" and draw(flag),
        "attack": draw(whole(-5, 15)),
        "strength": draw(whole(0, 22)),
        **{name: draw(flag) for name in ("aim", "scope", "tripod", "still", "braced", "jams")},
        **_targets(draw, count, 220),
    }


@st.composite
def suppress_scenarios(draw):
    flags = ("dirt", "target_prone", "target_suppressed", "shooter_prone", "shooter_suppressed")
    return {
        "rules": "suppress",
        "damage": draw(damages),
        "short": draw(whole(0, 12)),
        "long": 12,
        **{name: draw(whole(0, 5)) for name in ("extra", "aid")},
        **{name: draw(whole(-6, 9)) for name in ("attack", "damage_bonus", "save")},
        **{name: draw(flag) for name in flags},
        **_targets(draw, 1, 12),
    }


SCENARIOS = {
    "d20": d20_scenarios(),
    "eldritch": eldritch_scenarios(),
    "suppress": suppress_scenarios(),
}
scenarios = st.one_of(*SCENARIOS.values())

lengths = st.sampled_from(["5", "25", "4.5 m", "10 m", "3 squares", "7 yd"])
criticals = st.sampled_from(["confirm", "automatic", "maximum", "none"])
HOUSE_RULES = {
    **dict.fromkeys(("b3_bonus", "b5_bonus", "b10_bonus", "b50_bonus"), whole(-2, 10)),
    **dict.fromkeys(("burst_bonus", "still_bonus", "dirt_bonus"), whole(-2, 10)),
    **dict.fromkeys(("split_penalty", "increment_penalty", "suppress_penalty"), whole(0, 6)),
    **dict.fromkeys(("point_blank", "hip_step", "aimed_step", "scoped_step"), lengths),
    **dict.fromkeys(("reload_turns", "clear_turns"), whole(0, 3)),
    "dead_at": whole(-20, 0) | st.sampled_from(["half", "never"]),
    "burst_step": whole(1, 5),
    "save_needed": whole(0, 22),
    "critical": criticals,
    "suppression": flag,
    "units": st.sampled_from(["feet", "metres", "squares"]),
}


@st.composite
def house_ruled_scenarios(draw):
    """With house rules, cover, concealment, bonus dice and borrowed suppression."""
    typed = draw(scenarios)
    rule_set, count = RULE_SETS[typed["rules"]], typed.get("targets", 1)
    own = {name: HOUSE_RULES[name] for name in rule_set.fields_of(Owner.HOUSE)}
    typed |= draw(st.fixed_dictionaries({}, optional=own))
    typed["cover"] = [draw(whole(0, 5)) for _ in range(count)]
    typed["concealment"] = [draw(st.sampled_from([0, 20, 50, 100])) for _ in range(count)]
    if "damage_bonus" in rule_set.fields and draw(flag):
        typed["damage_bonus"] = draw(st.sampled_from(["1d6", "2d4+1", "1d4-2"]))
    if typed.get("suppression"):
        flags = ("dirt", "target_prone", "target_suppressed", "shooter_prone", "shooter_suppressed")
        typed |= {"magazine": True, "save": draw(whole(-6, 9))} | {f: draw(flag) for f in flags}
        if count == 1:
            typed |= {"extra": draw(whole(0, 2)), "aid": draw(whole(0, 3))}
            typed["loaded"] = min(typed["capacity"], typed["loaded"] + typed["extra"])
    elif "suppression" in own:
        for name in ("suppress_penalty", "dirt_bonus", "save_needed"):
            typed.pop(name, None)
    return typed


def fields(text):
    """Fields written as in a link."""
    return dict(link.decode(text))


def answer(text):
    return odds(**fields(text)).as_dict()


def figure(text, name):
    found = answer(text)
    return Fraction({**found, **found["targets"][0]}[name])


def refusal(action, *arguments, **named):
    with pytest.raises(InputError) as caught:
        action(*arguments, **named)
    return caught.value


class Loaded:
    """A source of dice that gives these faces, in order."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def throw(self, dice, purpose):
        return tuple(self.faces.pop(0) for _ in dice.sides)


def linked(text):
    """The form that a link opens."""
    return open_link(link.decode(text))[0]


def opened(text):
    """The fight that a sound link opens: the hero (1) and its targets (2 and on)."""
    editing = linked(text)
    assert not editing.form.drafts, editing.fault_of(next(iter(editing.form.drafts)))
    return editing.fight


def entered(fight, text):
    """After typing fields, written as in a link. `ac@1` is the second target's own box."""
    editing = Editing(fight).typed(fields(text))
    for key in editing.form.drafts:
        raise editing.fault_of(key)
    return editing.fight


def joined(fight, name, side, text="", **attributes):
    """With one more creature, which has the gun and the figures of a link's shooter and target."""
    model = entered(new_fight(fight.rules, fight.armoury, fight.house), text)
    hero, foe = model.shooter, model.creatures[2]
    creature = replace(
        hero, name=name, side=side, hp=foe.hp, max_hp=foe.hp, stats={**hero.stats, **foe.stats},
        in_fight=replace(hero.in_fight, stats=foe.in_fight.stats),
    )  # fmt: skip
    return roster.admit(fight, [creature.changed(**attributes)])


def board(text=""):
    """Hero (1) and Mara (3) at 0 face Foe (2) at the link's range, and Thug (4) 2 squares on."""
    fight = replace(opened(text), has_board=True)
    behind = fight.creatures[2].in_fight.place + 2 * fight.rule_set.one_square()
    fight = joined(fight, "Mara", Side.PARTY, "hp=24")
    return joined(fight, "Thug", Side.FOES, "hp=11", place=behind)


def started(fight):
    """The turns go in the order of the creatures' numbers."""
    faces = (20 - number for number in fight.lineup)
    return turn_passing.start_fight(fight, Loaded(*faces), copies_share=False)


def after_turns(fight, count):
    """A save that would hold up a turn is failed."""
    for _ in range(count):
        for due in saves_due.waiting(fight):
            fight = saves_due.settle(fight, due, has_passed=False)
        fight = turn_passing.next_turn(fight)
    return fight


def fired(fight, *faces):
    source = Loaded(*faces)
    rolled = firing.begin(fight, source)
    assert not source.faces
    return rolled


def with_effect(fight, number, typed, rounds=None):
    effect = conditions.read(fight, typed)
    if rounds:
        effect = conditions.lasting(effect, Ends.AFTER_ROUNDS, rounds)
    return conditions.give_all(fight, [number], effect)


def effects_of(creature):
    return [effect.name for effect in creature.in_fight.effects]


def loaded(fight):
    return shot.form_scenario(fight).loaded


def to_hit(fight):
    return [each.to_hit for each in shot.next_shot(fight).plan.shots]
