"""Every move of a fight, with its arguments chosen by a seeded `random.Random`."""

from contextlib import suppress
from dataclasses import replace

from firearms_core import InputError
from firearms_core.combat import (
    AttackAction,
    Side,
    Weapon,
    fixed_way,
    movement,
    new_creature,
    outlook,
    places,
    scenarios,
)
from firearms_core.engine import RandomDice
from firearms_core.engine.breakdown import damage_text, lines
from firearms_core.fight import (
    PLAIN_ATTACK,
    ammunition,
    area_damage,
    armoury,
    autoplay,
    conditions,
    firing,
    groups,
    hit_points,
    initiative,
    learning,
    loot,
    roster,
    saves_due,
    set_stat,
    shot,
    targeting,
    turn_actions,
    turn_passing,
    weapons,
    write_hp,
)
from firearms_core.form import draft_key, pin, pinned, unpin, use_pin
from firearms_core.scenario import Ends
from firearms_core.schema import BlowDamage, Owner, d
from firearms_core.weapon_lists import make_model, write_list
from tests.core.support import effects_of, linked

TEXTS = ["", "0", "1", "2", "3", "5", "12", "99", "100", "-3", "yes", "no", "?", "1/2", "3/2/1"]
NAMES = ["Thug", "Thug 2", "9mm", "9 MM", "Uzi", "custom", '<b>"&=#%', "Наган", "x" * 200, " "]
EFFECTS = ["Blinded", "prone", "Suppressed", "+2 to hit", "Haste +1 AC, +30 ft speed", "DR 5"]
LIKELY = {
    "mode": ["sf", "df", "tf", "b5", "tf/sf", "sf/df/tf"],
    "modes": ["sf", "df tf", "b50"],
    "attack": ["+20", "+20/+15", "+20/+15/+10"],
    "damage": ["1d4", "2d6+1", "5"],
    "also": ["2 claws +4 (1d4), bite -1 (1d6/x3)", ""],
    "plain": ["1d4", "2d6+1", ""],
    "ac": ["?", "?", "12-18", "?/9", "15"],
    "kind": ["smg", "rifle", "shotgun"],
    "targets": ["1", "2", "3"],
    "capacity": ["1", "4", "12", "30"],
    "range": ["0", "5", "10 m", "4.5 m", "100000"],
    "suppression": ["yes", "yes", "no"],
    "magazine": ["yes", "yes", "no"],
    "units": ["feet", "metres", "squares"],
    "critical": ["confirm", "automatic", "maximum", "none"],
    "name": NAMES,
    "ammunition": NAMES,
}


class Unavailable(Exception):
    """The page would show no control for this move."""


def one_of(things, pick):
    if not (things := list(things)):
        raise Unavailable
    return pick.choice(things)


def someone(fight, pick):
    anyone = one_of(fight.creatures, pick)
    return pick.choice([fight.shooter_id or anyone, anyone])


def some_gun(fight, pick):
    return pick.choice([pick.choice(list(fight.rule_set.gun_types)), *fight.armoury])


def some_text(name, pick):
    return pick.choice(LIKELY[name] if name in LIKELY and pick.random() < 0.8 else TEXTS)


def some_pool(fight, number, pick):
    return one_of(ammunition.pools(fight, fight.creatures[number]), pick)


def some_figures(fight, pick):
    gun = pick.choice(list(fight.rule_set.gun_types.values()))
    own = {name: some_text(name, pick) for name in ("name", "ammunition", "capacity")}
    return {**gun.figures, **own}


def typing(*names, owner=None):
    def type_in(editing, pick):
        fields = editing.fight.rule_set.fields
        known = [name for name, field in fields.items() if name in names or field.owner is owner]
        name = pick.choice(known or list(fields))
        slot = pick.choice([None, None, 0, 1, 2]) if fields[name].per_target else None
        return editing.typed({draft_key(name, slot): some_text(name, pick)})

    return type_in


def choose_weapon(editing, pick):
    gun = some_gun(editing.fight, pick)
    return editing.typed({"weapon": pick.choice([gun, gun, gun, "custom", "?", PLAIN_ATTACK])})


def tidy(editing, pick):
    """Corrects what is wrong, so that a random fight gets as far as rolling."""
    for key in list(editing.form.drafts):
        editing = editing.discard(key.partition("@")[0])
    try:
        editing.next_shot().check()
    except InputError as fault:
        return editing.typed({fault.field: ""}).discard(fault.field)
    return editing


def answer(editing, pick):
    return editing.after(answered(editing.fight, pick))


def answered(fight, pick):
    asked, source = firing.question(fight), pick.choice([None, None, RandomDice(pick)])
    if pick.random() < 0.1:
        return firing.cancel(fight)
    if asked.dice is None:
        return firing.choose(fight, pick.choice(asked.choices)[0], source)
    if source:
        return firing.carry_on(fight, source)
    if asked.totals and pick.random() < 0.5:
        return firing.enter_dice(fight, str(pick.choice(asked.totals)), as_total=True)
    return firing.enter_dice(fight, str(pick.randint(asked.dice.lowest, asked.dice.highest)))


def add(fight, pick):
    creature = new_creature(fight, pick.choice(NAMES[:-1]), pick.choice([*Side, Side.FOES]))
    hp = pick.choice([None, 3, 20])
    return roster.add(fight, replace(creature, hp=hp, max_hp=hp), pick.choice([1, 1, 3]))


def write_stat(fight, pick):
    field = pick.choice(roster.stat_fields(fight))
    return set_stat(fight, someone(fight, pick), field, field.read(some_text(field.name, pick)))


def add_condition(fight, pick):
    name = pick.choice([*scenarios.house_scenario(fight).conditions(), *EFFECTS])
    effect = conditions.read(fight, name)
    if pick.random() < 0.7:
        effect = conditions.lasting(effect, pick.choice(list(Ends)), pick.choice([1, 2]))
    return conditions.give_all(fight, {someone(fight, pick), someone(fight, pick)}, effect)


def blast(fight, pick):
    caught = area_damage.around(fight, pick.choice([0, 30]), someone(fight, pick))
    save = area_damage.SaveForHalf(15, passed=caught[:1])
    return area_damage.deal(fight, caught, d(4, 6), RandomDice(pick), save, meets_dr=True).fight


def make_a_save(fight, pick):
    due = one_of(saves_due.waiting(fight), pick)
    if pick.random() < 0.5:
        return saves_due.roll(fight, due, RandomDice(pick))
    return saves_due.settle(fight, due, pick.random() < 0.5)


def remove_condition(fight, pick):
    number = someone(fight, pick)
    return conditions.remove(fight, number, one_of(effects_of(fight.creatures[number]), pick))


def prepare(fight, pick):
    conditions = scenarios.house_scenario(fight).conditions().values()
    return turn_actions.prepare(fight, one_of((c.name for c in conditions if c.start), pick))


def hold_to_one_way(fight, pick):
    number = someone(fight, pick)
    ways = fixed_way.offered(fight, fight.creatures[number])
    return fight.changing(number, fixed_way=pick.choice([{}, *ways.values()]))


def play_by_the_tactics(fight, pick):
    dice = RandomDice(pick)
    fight = pick.choice([autoplay.play_turn, autoplay.play_foes])(fight, dice)
    while fight.playing:
        answer, _ = pick.choice(firing.question(fight).choices)
        fight = autoplay.carry_on(firing.choose(fight, answer, dice), dice)
    return fight


def set_pace(fight, pick):
    number = someone(fight, pick)
    pace = movement.at_full_speed(fight, fight.creatures[number], pick.choice([-1, 0, 1]))
    return set_stat(fight, number, fight.rule_set.fields["flee"], pace)


def hand_over(fight, pick):
    giver, taker = someone(fight, pick), one_of(fight.creatures, pick)
    return loot.hand_bullets(fight, giver, taker, some_pool(fight, giver, pick), pick.choice(TEXTS))


def hand_gun(fight, pick):
    giver, taker = someone(fight, pick), one_of(fight.creatures, pick)
    index = pick.randrange(len(fight.creatures[giver].weapons))
    return loot.hand_gun(fight, giver, taker, index)


def on_a_group(move, *choices):
    return lambda f, pick: move(f, groups.of(f, someone(f, pick)), *map(pick.choice, choices))


def count_spares(fight, pick):
    for number, creature in fight.creatures.items():
        for pool in ammunition.pools(fight, creature):
            fight = ammunition.set_spares(fight, number, pool, pick.choice(["0", "3", "2 mags"]))
    return fight


def carry(fight, pick):
    bite = weapons.plain_attack(fight, "Bite", BlowDamage(d(1, 6), d(1, 4)))
    weapon = pick.choice([bite, Weapon(some_gun(fight, pick))])
    return weapons.carry(fight, someone(fight, pick), weapon)


def drop(fight, pick):
    number = someone(fight, pick)
    return weapons.drop(fight, number, pick.randrange(len(fight.creatures[number].weapons)))


def on_a_pool(move):
    def made(fight, pick):
        number = someone(fight, pick)
        return move(fight, number, some_pool(fight, number, pick), pick.choice(TEXTS))

    return made


def on_someone(move, *choices):
    return lambda f, pick: move(f, someone(f, pick), *map(pick.choice, choices))


def on_several(move, *choices):
    return lambda f, pick: move(f, {someone(f, pick), someone(f, pick)}, *map(pick.choice, choices))


def of_the_fight(moves):
    """As moves of a fight with its form."""

    def lifted(move):
        return lambda editing, pick: editing.after(move(editing.fight, pick))

    return {name: lifted(move) for name, move in moves.items()}


SPENDING = of_the_fight(
    {
        "roll": lambda f, p: firing.begin(f, RandomDice(p)),
        "roll real dice": lambda f, p: firing.begin(f, None),
        "fired": lambda f, p: firing.fired(f),
        "play by the tactics": play_by_the_tactics,
        "aid": lambda f, p: turn_actions.assist(f, p.choice(["1", "2", "0", "9"])),
    }
)
CONSERVING = of_the_fight(
    {
        "reload": lambda f, p: turn_actions.reload(f),
        "rest": on_several(hit_points.rest),
        "clear": lambda f, p: turn_actions.clear_gun(f),
        "prepare": prepare,
        "hold to one way": hold_to_one_way,
        "hand over": hand_over,
        "hand a gun": hand_gun,
        "loot": lambda f, p: loot.take(
            f, one_of(f.creatures, p), someone(f, p), with_guns=p.random() < 0.5
        ),
        "move a group": on_a_group(groups.moved, [-20, 5, 10**6]),
        "rename a group": on_a_group(roster.rename_group, NAMES),
        "call initiative": on_a_group(initiative.called, [None, -3, 10, 25]),
        "action": lambda f, p: f.changing(f.shooter_id, action=p.choice(list(AttackAction))),
        "shooter": on_someone(targeting.pick_shooter),
        "target": lambda f, p: targeting.pick_target(
            f, p.randrange(len(shot.target_ids(f)) or 1), someone(f, p)
        ),
        "new foe": on_someone(learning.new_foe),
        "next target": lambda f, p: targeting.turn_to(
            f, *one_of(filter(None, [targeting.next_target(f)]), p)
        ),
        "board": lambda f, p: replace(f, has_board=True),
        "start": lambda f, p: turn_passing.start_fight(f, RandomDice(p), p.random() < 0.5),
        "next turn": lambda f, p: turn_passing.next_turn(f),
        "ambush": lambda f, p: turn_passing.surprise(f, p.choice(list(Side)), RandomDice(p)),
        "ready": lambda f, p: turn_passing.ready(f, p.choice(NAMES)),
        "delay": lambda f, p: turn_passing.delay(f),
        "act now": lambda f, p: turn_passing.act_now(
            f, one_of((n for n in f.creatures if turn_passing.can_act_now(f, n)), p)
        ),
        "hold fire": lambda f, p: turn_actions.hold_fire(f),
        "close in": lambda f, p: turn_actions.close_in(f),
        "reroll": lambda f, p: initiative.reroll(f, RandomDice(p)),
        "seat": lambda f, p: initiative.seat(f, RandomDice(p)) if f.round else f,
        "initiative": on_someone(initiative.set_result, [None, -3, 10, 25]),
        "shift": on_someone(initiative.shift, [-1, 1]),
        "move": on_someone(places.move_to, [-20, 0, 1, 5, 60, 10**6]),
        "pace": set_pace,
        "damage": on_several(hit_points.damage, [1, 7, 10_000]),
        "heal": on_several(hit_points.heal, [1, 7, 10_000]),
        "temporary": on_several(hit_points.give_temporary, [1, 7, 10_000]),
        "blast": blast,
        "save": make_a_save,
        "stand up": lambda f, p: turn_actions.recover(f, "prone"),
        "stable": on_several(hit_points.stabilise),
        "dead": on_several(hit_points.mark_dead),
        "alive": on_several(hit_points.revive),
        "hit points": on_someone(write_hp, TEXTS),
        "maximum": on_someone(hit_points.set_maximum, [None, 1, 30]),
        "side": on_someone(roster.set_side, list(Side)),
        "rename": on_someone(roster.rename, NAMES),
        "stat": write_stat,
        "condition": add_condition,
        "end a condition": remove_condition,
        "save a gun": lambda f, p: armoury.save_gun(
            f, some_figures(f, p), p.choice([None, *f.armoury])
        ),
        "import": lambda f, p: armoury.import_guns(
            f, [make_model(f.rule_set, some_figures(f, p), ())]
        ),
        "keep the gun": lambda f, p: armoury.keep_gun_in_hand(f),
        "delete a gun": lambda f, p: armoury.remove_gun(f, one_of(f.armoury, p)),
    }
) | {
    "type a gun's figure": typing("capacity", "ammunition", "name"),
    "type a house rule": typing(owner=Owner.HOUSE),
    "borrow": typing("suppression", "units"),
    "pin": lambda e, p: pin(e),
    "unpin": lambda e, p: unpin(e, one_of(range(len(e.form.pins)), p)),
}
"""No round comes or goes by these, as long as spares are counted."""
EDITING = of_the_fight(
    {
        "take up": lambda f, p: turn_actions.take_up(f, p.randrange(len(f.shooter.weapons))),
        "add": add,
        "copy": on_someone(roster.add_copies, [1, 2]),
        "remove": on_someone(roster.remove),
        "end the fight": lambda f, p: roster.end_fight(f),
        "carry": carry,
        "drop": drop,
        "count spares": count_spares,
        "set spares": on_a_pool(ammunition.set_spares),
        "find": on_a_pool(ammunition.find),
    }
) | {
    "type": typing(),
    "type a tactic": typing("mode", "targets", "attack", "shots", "extra", "aid", "kind"),
    "type a figure": typing("hp", "range", "ac", "loaded", "cover"),
    "tidy": tidy,
    "weapon": choose_weapon,
    "use a pin": lambda e, p: use_pin(e, one_of(range(len(e.form.pins)), p)),
}
MOVES = SPENDING | CONSERVING | EDITING


def look_at(editing):
    """Asks of a fight all that a page does to draw it. Returns the plan, if there is one."""
    fight = editing.fight
    form = shot.form_scenario(fight)
    assert form.summary() and list(form.options())
    linked(editing.address(form))
    pinned(editing)
    firing.question(fight)
    targeting.next_target(fight)
    write_list(fight.rule_set, armoury.by_name(fight))
    "\n".join(map(str, fight.last_roll))
    for creature in fight.creatures.values():
        ammunition.pools(fight, creature)
    if fight.shooter_id:
        next(outlook.later_turns(fight, fight.shooter_id, fight.targets))
    with suppress(InputError):
        plan = editing.next_shot(form).plan
        assert len(plan.hit_points) == len(shot.target_ids(fight))
        assert all(damage_text(line.shot) for line in lines(plan))
        editing.as_set_up()
        return plan
    return None
