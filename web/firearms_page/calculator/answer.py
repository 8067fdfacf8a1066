"""The answer is always in view, with what to roll, the three numbers, and Roll."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from firearms_core.combat import reloading, turns
from firearms_core.engine import Figure, breakdown
from firearms_core.fight import firing, saves_due, shot, targeting
from firearms_core.reading import field_label
from firearms_core.scenario import Chance, Condition, Odds, OddsRanges
from firearms_core.schema import CUSTOM

from ..shell.session import Mode
from ..shell.situation import Situation
from ..widgets.controls import button, markup
from ..widgets.figures import NAMES, exact_hook
from ..widgets.names import clipped, openings
from . import unknown_ac

MOST_PIPS = 30
CHARACTERS_ON_A_PHONE = 18


def result(name: str, figure: Figure | None, blank: str = "–") -> h.Element:
    """The figure has the hooks that tests and scripts read."""
    if figure is None:
        return h.span(".withdrawn", data_result=name)[blank]
    return h.span(exact_hook(figure), data_result=name)[figure.text]


def headline(now: Situation | None, odds: Odds | None, ranges: OddsRanges | None = None) -> h.Node:
    """With no situation, a blank stands in until Python has read a link."""
    if now and ranges:
        return [now.fight.has_board and _who(now), _order(now), unknown_ac.figures(now, ranges)]
    plan = now.plan if now else None
    has_hp = bool(plan and plan.hit_points[0] is not None)
    labels, figures = dict(NAMES), odds.targets[0].figures if odds else {}
    if now and not has_hp and plan:
        labels["p_drop"] = "it is down" if now.targets[0].is_down else "drop: set hp"
    blanks = {name: "…" for name in NAMES if plan and (has_hp or name != "p_drop")}
    return [
        now is not None and now.fight.has_board and _who(now),
        _order(now),
        h.div(".figures")[
            (
                _figure(name, figures.get(name), labels[name], blanks.get(name, "–"))
                for name in NAMES
            ),
            (_figure(chance.name, Figure(chance.value), chance.label) for chance in goals(now)),
        ],
    ]


def goals(now: Situation | None) -> list[Chance]:
    """What a shot is fired for besides damage belongs among the big figures."""
    if now is None or now.scenario is None or now.plan is None:
        return []
    return [chance for chance in now.scenario.chances() if chance.goal and chance.can_arise]


def _figure(name: str, figure: Figure | None, label: str, blank: str = "–") -> h.Element:
    return h.button(".figure", type="button", data_opens="exact", id=f"figure-{name}")[
        result(name, figure, blank), " ", h.small[label]
    ]


def _who(now: Situation) -> h.Node:
    if not now.targets:
        return None
    length = f", {now.form.shown('range')}"
    names = now.fight.shooter.name, *now.target_names
    opening_of = openings(now.fight.creatures.values())
    shooter, first, *rest = (clipped(name, opening_of.get(name, "")) for name in names)
    others = ([h.span[" and " if each is rest[-1] else ", "], each] for each in rest)
    return h.p("#who")[shooter, h.span[" at "], first, others, h.span[length]]


def _order(now: Situation | None) -> h.Element:
    if now is None:
        return h.p(".order")[h.span(".withdrawn")["Working out the odds…"]]
    if now.mistake and now.mistake.field == "target" and not now.targets:
        # Between fights there is nobody to fire at, and nothing has gone wrong.
        return h.p(".order.idle", id="problem", role="status")[now.mistake.reason]
    if now.mistake:
        field = now.form.fields.get(now.mistake.field)
        name = field_label(now.fight.rule_set, now.mistake.field)
        # A gun known only by its figures has nothing to fall back on.
        is_needed = field is not None and field.default is None and now.form.gun_type.id == CUSTOM
        is_draft = (
            now.mistake.field in {key.partition("@")[0] for key in now.editing.form.drafts}
            and not is_needed
        )
        return h.p(".order.wrong", id="problem", role="alert")[
            h.span[h.b[f"{name}: "], now.mistake.reason],
            is_draft and button("Discard it", "discard", now.mistake.field),
        ]
    if now.plan is None:
        assert now.fault
        return h.p(".order.wrong", id="problem", role="status")[
            h.span[h.b["Empty: " if not now.form.loaded else "Too few loaded: "], now.fault.reason]
        ]
    to_hit, dice = breakdown.to_hit_line(now.plan), breakdown.damage_dice(now.plan)
    rolls = to_hit.replace("/", "/\0").split("\0")
    return h.p(".order" + ".crowded" * (len(to_hit + dice) > CHARACTERS_ON_A_PHONE))[
        h.b(".to-hit", data_result="to_hit", data_exact=to_hit)[([roll, h.wbr] for roll in rolls)],
        h.span[h.b(data_result="damage_dice", data_exact=dice)[dice], " a hit"],
        len(now.plan.hit_points) > 1 and h.span(".whose")[f"Odds for {now.target_names[0]}"],
    ]


def trigger(now: Situation, is_live: bool = True) -> h.Node:
    """The ammunition count and the buttons are dead until Python is there."""
    session, fight = now.session, now.fight
    state, is_rolling = session.state, fight.answers is not None
    return [
        not now.form.is_plain and _ammunition(now, is_live),
        _buttons(
            not is_live or session.mode is Mode.WATCHING,
            is_rolling,
            _next_move(now),
            not now.form.is_plain,
            fight.round > 0,
            preparations(now) if fight.round else (),
            "the roll so far" if is_rolling else state.to_undo(),
            state.to_redo(),
        ),
    ]


def _next_move(now: Situation) -> str:
    """This action's button stands out. The others are never forbidden."""
    shooter = now.fight.shooter
    if saves_due.waiting(now.fight):
        return ""
    if now.fight.round and (is_turn_spent(now) or shooter.is_down):
        return "next-turn"
    if now.plan is None:
        return "" if now.mistake else "reload"
    if now.fight.round and all(target.is_down for target in now.targets):
        return "" if targeting.next_target(now.fight) else "next-turn"
    is_hindered = shooter.weapon.conditions or shot.hindrance(now.fight) or not now.form.reaches()
    if is_hindered:
        return ""
    # Entering real dice is worth the taps where there are hit points to take them off.
    is_tallied = now.session.state.has_real_dice(now.fight) and now.plan.hit_points[0] is None
    return "fired" if is_tallied and not now.form.is_plain else "roll"


def preparations(now: Situation) -> tuple[tuple[Condition, bool], ...]:
    """A turn can be spent on these, such as aiming. Each says whether the shooter has it."""
    form = now.form

    def is_of_use(name: str) -> bool:
        return all(
            key in form.live_fields and flag.applies(form) and not now.session.is_locked(key)
            for key, flag in form.fields.items()
            if flag.condition == name
        )

    return tuple(
        (condition, now.fight.shooter.has(name))
        for name, condition in form.conditions().items()
        # One that a picked option needs has an offer of its own.
        if condition.start and name != now.view.preparation and is_of_use(name)
    )


def preparing(condition: Condition, has_it: bool, disabled: bool = False) -> h.Element:
    action, pressed = "stop-condition" if has_it else "prepare", str(has_it).lower()
    return button(condition.start, action, condition.name, aria_pressed=pressed, disabled=disabled)


def is_turn_spent(now: Situation) -> bool:
    return now.fight.round > 0 and not turns.attacks_left(now.fight, now.fight.shooter_id)


def _ammunition(now: Situation, is_live: bool) -> h.Element:
    gun, rounds = now.form, now.plan.rounds if now.plan else None
    spares = reloading.spares_for(now.fight, now.fight.shooter)
    counts = h.p(".ammo")[
        _pips(gun.capacity, gun.loaded, rounds or 0),
        h.span[_count("loaded", gun.loaded), f" of {gun.capacity:,} loaded"],
        rounds is not None and h.span[_count("rounds", rounds), " to fire"],
        h.span(".spares")["spares ", _count("spares", spares)],
    ]
    if not (now.session.state.has_real_dice(now.fight) or gun.has_unknown_ac):
        return counts
    is_dead = not is_live or now.session.mode is Mode.WATCHING
    fired = button(
        "Fired",
        "fired",
        style="loud" if _next_move(now) == "fired" else "quiet",
        id="fired-button",
        title="Spend the bullets, with no dice",
        disabled=is_dead or not firing.can_count_as_fired(now.fight),
    )
    return h.div(".tally")[fired, counts]


def _count(name: str, number: int | None) -> h.Element:
    if number is None:
        return h.span(data_result=name)["not counted"]
    return h.b(data_result=name, data_exact=str(number))[str(number)]


@lru_cache(maxsize=64)
def _pips(capacity: int, loaded: int, firing: int) -> Markup:
    loaded = min(loaded, capacity)
    parts = {"stays": loaded - firing, "fires": firing, "spent": capacity - loaded}
    if capacity > MOST_PIPS:
        bars = (h.i(class_=kind, style=f"flex-grow:{size}") for kind, size in parts.items())
        return markup(h.span(".pips.belt", aria_hidden="true")[bars])
    pips = (h.i(class_=kind) for kind, size in parts.items() for _ in range(size))
    return markup(h.span(".pips", aria_hidden="true")[pips])


@lru_cache(maxsize=32)
def _buttons(
    is_dead: bool,
    is_rolling: bool,
    next_move: str,
    has_gun: bool,
    has_turns: bool,
    can_prepare: tuple[tuple[Condition, bool], ...],
    undo: str,
    redo: str,
) -> Markup:
    def history(label: str, step: str) -> h.Element:
        # The button is not `disabled`, since one that disabled itself would drop the keyboard's
        # focus.
        return button(
            label,
            label.lower(),
            disabled=is_dead,
            title=f"{label}: {step}" if step else None,
            aria_disabled=None if step else "true",
        )

    def move(label: str, action: str) -> h.Element:
        style = "loud" if action == next_move else "quiet"
        return button(
            label, action, "", style, id=f"{action}-button", disabled=is_dead or is_rolling
        )

    return markup(
        h.div(".triggers")[
            move("Roll", "roll"),
            has_turns and move("Next turn", "next-turn"),
            (preparing(*each, disabled=is_dead or is_rolling) for each in can_prepare),
            has_gun and move("Reload", "reload"),
            history("Undo", undo),
            history("Redo", redo),
        ]
    )


def spoken(odds: Odds | None) -> str:
    """A screen reader's live region gets the answer as one sentence."""
    if odds is None:
        return ""
    parts = [f"{figure.text} {NAMES[name]}" for name, figure in odds.targets[0].figures.items()]
    return f"{', '.join(parts)}."
