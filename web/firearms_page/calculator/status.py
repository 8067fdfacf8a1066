"""The rule set's own results, the fight's state and the turn's buttons go under the answer."""

from collections.abc import Iterator

import htpy as h

from firearms_core.combat import Side, movement, reloading, turns, wounds
from firearms_core.engine import Figure, breakdown
from firearms_core.fight import assists, calculator, shot, targeting, turn_passing
from firearms_core.scenario import Odds
from firearms_core.text import counted, listed

from ..shell.session import Mode
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, button
from ..widgets.figures import NAMES, cell
from . import prompts, unknown_ac
from .answer import goals, is_turn_spent, preparations, preparing, result
from .rolling import TACTICS, can_be_played

# These refusals stand beside their own controls.
_SHOWN_ELSEWHERE = ("enter-dice:", "key:", "dealt:", "choose:", "pin:")


def own_results(now: Situation, odds: Odds | None) -> Iterator[h.Node]:
    if now.plan is None or odds is None:
        return
    if len(odds.targets) > 1:
        rows = (
            h.tr[
                h.th(scope="row")[who],
                (cell(name, target.figures.get(name), target.target) for name in NAMES),
            ]
            for who, target in zip(now.target_names, odds.targets, strict=True)
        )
        yield controls.table("Each target's odds", ["Target", *NAMES.values()], rows)
    if chances := [chance for chance in odds.scenario.chances() if chance not in goals(now)]:
        # A chance that cannot arise, or that stands beside it already, stays only for scripts.
        varied = {chance.variant_of for chance in chances}
        yield h.ul(".chances")[
            (
                h.li(hidden=not chance.can_arise or chance.name in varied)[
                    result(chance.name, Figure(chance.value)), f" {chance.label}"
                ]
                for chance in chances
            )
        ]
    if now.plan.unfired:
        yield h.p(".caution")[breakdown.unfired_text(now.plan.unfired)]


def messages(now: Situation) -> Iterator[h.Node]:
    view, frozen = now.view, now.session.is_frozen
    if now.session.mode is Mode.SCRATCH:
        yield _scratch(now)
    if view.refusal and not view.dialog and not view.refusal.key.startswith(_SHOWN_ELSEWHERE):
        yield h.p(".caution")[controls.sentence(view.refusal.reason)]
    elif view.report and not view.dialog:
        yield h.p(".notice")[view.report]
    if view.undoable:
        yield h.p(".offer.quietly")[
            h.span[view.undoable], button("Undo that", "undo-that", disabled=frozen)
        ]
    yield from prompts.draw(now)
    yield from _about_the_shooter(now)
    if can_be_played(now.fight) and now.fight.shooter.side is not Side.PARTY and not frozen:
        yield h.p(".by-tactics")[
            _play_past(now) or _play_turn(),
            button(
                "Play the foes",
                "play-foes",
                data_needs=TACTICS,
                title="Everyone up to the next of the party",
            ),
        ]
    yield from unknown_ac.learnt(now)
    fallen = [target.name for target in now.targets if target.is_down]
    # Once the turn is spent, the next one finds a new target by itself.
    if fallen and not is_turn_spent(now):
        down = " ".join(f"{name} is down." for name in fallen)
        yield h.p(".offer")[h.span[down], _after_a_drop(now)]
    if allies := [now.fight.creatures[n].name for n in targeting.allies_aimed_at(now.fight)]:
        yield h.p(".caution")[f"Roll would attack an ally: {listed(allies, 'and')}."]
    if (waiting := assists.waiting(now.fight, now.target_ids)) and waiting.sets:
        what = controls.sentence(assists.described(waiting.assist, waiting.rounds))
        sets = (f"{now.form.fields[n].label.lower()} to {v}" for n, v in waiting.sets.items())
        yield h.p(".notice")[f"{what} waits on {now.target_names[0]}, and sets {', '.join(sets)}."]


def _scratch(now: Situation) -> h.Element:
    """The scratch's notice is in the answer's card, which is always in view."""
    keep = button("Keep it", "keep-scratch")
    if now.view.leaving_for is None:
        session = now.session
        back = "Back to my fight" if session.beside.has_begun else "Back to mine"
        why = " Its house rules differ from yours." * session.has_other_rules
        return h.p("#scratch.offer.quietly")[
            h.span(class_=why and "long")[h.b["A scratch: "], f"not saved.{why}"],
            keep,
            button(back, "leave-scratch"),
        ]
    return h.p("#scratch.offer")[
        h.span["Leave, and lose the work in this scratch?"],
        button("Stay", "stay"),
        keep,
        button("Lose it", "lose-scratch", now.view.leaving_for),
    ]


def _about_the_shooter(now: Situation) -> Iterator[h.Node]:
    fight, shooter, known = now.fight, now.fight.shooter, now.form.conditions()
    for name in sorted(shooter.weapon.conditions):
        label = (name in known and known[name].stop) or "Clear it"
        clear = button(label, "clear-gun", style="loud", disabled=now.session.is_frozen)
        yield h.p(".offer")[h.span[f"The {now.form.name} is {name}."], clear]
    if (health := wounds.health(fight, shooter)) is wounds.Health.DYING:
        stable = button("Stable", "stabilise", disabled=now.session.is_frozen)
        yield h.p(".offer")[h.span[f"{shooter.name} is dying."], stable]
    elif shooter.is_down:
        yield h.p(".caution")[f"{shooter.name} is {health.value}."]
    else:
        yield from _called_for(now)
    if fight.is_out_of_turn:
        yield h.p(".notice")[f"Out of turn: it is {fight.creatures[fight.turn].name}'s."]
    if busy := shooter.in_fight.busy:
        length = "this turn" if busy.turns == 1 else f"{busy.turns} turns"
        yield h.p("#busy.notice")[f"{shooter.name} is {busy.doing}, which takes {length}."]
    elif shot.attacks_made(fight, now.form) or shooter.in_fight.is_short_turn:
        yield _attacks_left(now)
    if now.plan is None and not now.mistake and reloading.spares_for(fight, shooter) == 0:
        yield h.p(".caution")["No spares are left: change guns, or find some."]


def _called_for(now: Situation) -> Iterator[h.Element]:
    """Each is something to do before attacking, with the button that does it."""
    fight, form, name = now.fight, now.form, now.fight.shooter.name

    def offer(text: str, label: str, action: str, arg: str = "", style: str = "loud") -> h.Element:
        doing = button(label, action, arg, style, disabled=now.session.is_frozen)
        return h.p(".offer")[h.span[text], doing]

    if (hindered := shot.hindrance(fight)) and hindered.stop:
        text = f"{name} is {hindered.name}: {hindered.hindrance}."
        yield offer(text, hindered.stop, "stop-condition", hindered.name)
    for known in form.conditions().values():
        if known.stop and not known.hindrance and fight.shooter.has(known.name):
            yield offer(
                f"{name} is {known.name}.", known.stop, "stop-condition", known.name, "quiet"
            )
    if (needed := form.conditions().get(now.view.preparation)) and needed.start:
        yield offer(
            f"That needs a turn of {needed.name} first.", needed.start, "prepare", needed.name
        )
    if form.is_plain and now.scenario and not form.reaches() and not is_turn_spent(now):
        gap = f"{now.target_names[0]} is {form.shown('range')} away"
        yield offer(f"{gap}, and the reach is {form.shown('reach')}.", "Close in", "close-in")


def _attacks_left(now: Situation) -> h.Node:
    fight = now.fight
    if not (left := turns.attacks_left(fight, fight.shooter_id)):
        return None
    text = f"{counted(left, 'attack')} left this turn."
    if fight.shooter.in_fight.has_one_action:
        text = f"{fight.shooter.name} has one attack, move or reload."
    if fight.has_board:
        return h.p(".notice")[text]
    ending = button("Next turn", "next-turn", disabled=now.session.is_frozen)
    return h.p(".offer.quietly")[h.span[text], ending]


def _after_a_drop(now: Situation) -> h.Node:
    fight, frozen = now.fight, now.session.is_frozen
    if following := targeting.next_target(fight):
        label = f"Next target: {fight.creatures[following[1]].name}"
        return button(label, "next-target", style="loud", disabled=frozen)
    if fight.has_board:
        return None
    number = next(number for number in now.target_ids if fight.creatures[number].is_down)
    label = f"Back to {fight.creatures[number].max_hp} hp"
    return button(label, "restore-target", str(number), disabled=frozen)


def turn_buttons(now: Situation) -> h.Element:
    session = now.session
    real_dice = ControlState("yes" if session.state.real_dice else "")
    party_only = ControlState("yes" if session.state.real_dice_for_party else "")
    can_try = now.fight.has_board and bool(now.targets) and session.mode is not Mode.SCRATCH
    return h.fieldset(".turn", disabled=session.is_frozen, aria_label="The rest of the turn")[
        not now.fight.round and [preparing(*each) for each in preparations(now)],
        _assist(now),
        _can_wait(now) and button("Next turn", "next-turn", title="Let a turn go by"),
        can_be_played(now.fight) and now.fight.shooter.side is Side.PARTY and _play_turn(),
        can_try and button("What if", "what-if", title="Try this shot in a scratch"),
        controls.checkbox("I use real dice", Binding("real-dice"), real_dice),
        session.state.real_dice
        and (now.fight.has_board or session.state.real_dice_for_party)
        and controls.checkbox("For the party only", Binding("real-dice", "party"), party_only),
    ]


def _play_turn() -> h.Element:
    return button("Play its turn", "play-turn", data_needs=TACTICS, title="By the plain tactics")


def _play_past(now: Situation) -> h.Node:
    """While a character waits, "Play the foes" stops at each step, and this does not."""
    if not (waiting := turn_passing.waiting_players(now.fight)):
        return None
    who = now.fight.creatures[waiting[0]].name if len(waiting) == 1 else "those waiting"
    return button(f"Play past {who}", "play-foes", "past", data_needs=TACTICS)


def _can_wait(now: Situation) -> bool:
    """Without a board, a turn is worth passing idly only if something would change."""
    fight = now.fight
    if fight.has_board or turn_passing.is_left_open(fight):
        return False
    return any(movement.pace(fight, number) for number in calculator.foes(fight))


def _assist(now: Situation) -> h.Node:
    """An assist needs an ally, and so the board."""
    assist = now.form.assist()
    if assist is None or not now.fight.has_board or now.form.is_plain:
        return None
    binding, state = controls.held(now.view, "assist", "1", least=1, most=now.form.loaded)
    label = f"Bullets to {assist.noun} with"
    return h.div(".assist")[
        button(assist.label, "assist"),
        controls.control(now.form.fields[assist.field], binding, state, label),
    ]
