"""The Armoury lists a group's own guns, and has a form for one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import htpy as h

from firearms_core.campaigns import identified
from firearms_core.combat import Weapon, scenarios, with_entry
from firearms_core.errors import InputError
from firearms_core.fight import armoury, weapons
from firearms_core.scenario import Scenario
from firearms_core.schema import Choice, GunType, Owner, Several, single_kind
from firearms_core.text import counted
from firearms_core.weapon_lists import make_model, vocabulary, write_list

from ..shell.actions import Kind, action, arg_in, edit, step
from ..shell.events import Event, Refusal
from ..shell.session import Mode, Session
from ..shell.situation import Situation
from ..widgets import controls, guns
from ..widgets.controls import Binding, ControlState, as_typed, box_text, button, control
from ..widgets.dialog_parts import check_saved, editable, follow_unit, outcome
from . import ranking
from .gun_boxes import NEW, GunBoxes, usual_figure


def _draft(session: Session) -> GunBoxes:
    return GunBoxes(session.view, session.fight.rules)


def _box(draft: GunBoxes, name: str) -> Binding:
    return Binding("gun-figure", draft.key(name))


def _keep_draft(session: Session) -> None:
    state = session.state
    drafts = with_entry(state.gun_drafts, state.fight.rules, _draft(session).as_saved())
    if drafts != state.gun_drafts and session.mode is Mode.PLAYING:
        session.keep(replace(state, gun_drafts=drafts))


def _edit(session: Session, subject: str, figures: dict[str, str], original: str = "") -> None:
    draft = _draft(session)
    draft.start(subject, figures, original)
    session.view.subject = subject
    session.view.focus(f"#{_box(draft, 'name').id}")


def _in_boxes(gun: Scenario) -> dict[str, str]:
    return {name: box_text(f, getattr(gun, name), gun.unit) for name, f in gun.gun_fields().items()}


def _typed_figures(session: Session) -> dict[str, str]:
    fight, draft = session.fight, _draft(session)
    unit, fields = scenarios.house_scenario(fight).unit, fight.rule_set.gun_fields().items()
    figures = {name: as_typed(field, draft.figure(name), unit) for name, field in fields}
    # A critical after the damage outranks what the other boxes were opened with.
    filled = {n for name, field in fields for n in field.spread(figures[name]) if n != name}
    return figures | {name: "" for name in filled if not draft.is_retyped(name)}


def _typed_gun(session: Session) -> GunType | None:
    """There is none while a figure is missing or wrong. It needs no name to be compared."""
    figures = _typed_figures(session) | {"name": "This gun"}
    return _model(session.fight.rule_set, tuple(figures.items()))


@lru_cache(maxsize=1)
def _model(rule_set: type[Scenario], figures: tuple[tuple[str, str], ...]) -> GunType | None:
    try:
        return make_model(rule_set, dict(figures), ())
    except InputError:
        return None


def resume(session: Session) -> None:
    """The form comes back with the dialog for as long as it holds anything of the player's."""
    fight, draft = session.fight, _draft(session)
    draft.restore(session.state.gun_drafts.get(fight.rules, {}))
    if draft.is_changed:
        session.view.subject = draft.subject
        session.view.report = "This gun is not saved yet. Finish it, or cancel it."
    else:
        draft.discard()
    distances = map(draft.key, vocabulary(fight.rule_set).distances)
    follow_unit(session.view, draft.unit_key, distances, scenarios.house_scenario(fight).unit)


def _is_editing(session: Session, event: Event) -> bool:
    return bool(_draft(session).subject)


def _has_figure(session: Session, event: Event) -> bool:
    name = event.arg.partition(":")[0]
    return _is_editing(session, event) and name in session.fight.rule_set.fields


def _original(session: Session) -> str:
    """The original is the gun chosen to be copied while it exists, or else the one in hand."""
    fight, chosen = session.fight, session.view.entered("armoury.original")
    is_known = chosen in fight.rule_set.gun_types or chosen in fight.armoury
    return chosen if is_known else fight.shooter.weapon.gun_type


_is_own = arg_in(lambda session: session.fight.armoury)


@action("new-gun", changes_state=False)
def new_gun(session: Session, event: Event) -> None:
    _edit(session, NEW, {})


@action("copy-gun", changes_state=False)
def copy_gun(session: Session, event: Event) -> None:
    """The gun in hand is copied with any changes that were made to its figures."""
    fight, weapon = session.fight, _original(session)
    in_hand = fight.shooter.weapon
    gun = in_hand if weapon == in_hand.gun_type and not in_hand.is_plain else Weapon(weapon)
    original = scenarios.weapon_scenario(fight, gun)
    figures = _in_boxes(original)
    _edit(session, NEW, {**figures, "name": f"{original.name[:190]} (copy)"}, weapon)


@action("edit-gun", exists=_is_own, changes_state=False)
def edit_gun(session: Session, event: Event) -> None:
    _edit(
        session, event.arg, _in_boxes(scenarios.weapon_scenario(session.fight, Weapon(event.arg)))
    )


@action("gun-figure", exists=_is_editing, changes_state=False)
def type_figure(session: Session, event: Event) -> None:
    session.view.inputs[event.arg] = event.value
    _keep_draft(session)


@action("gun-has", exists=_has_figure, changes_state=False)
def tick(session: Session, event: Event) -> None:
    """The ticks keep their declared order, because the first is the gun's default."""
    name, choice = event.arg.split(":")
    draft, kind = _draft(session), single_kind(session.fight.rule_set.fields[name].kind)
    assert isinstance(kind, Choice)
    ticked = set(draft.figure(name).split()) - {choice}
    if event.value == "yes":
        ticked.add(choice)
    session.view.inputs[draft.key(name)] = " ".join(key for key in kind.labels if key in ticked)
    _keep_draft(session)


@action("cancel-gun", changes_state=False)
def cancel_gun(session: Session, event: Event) -> None:
    _draft(session).discard()
    _keep_draft(session)
    session.view.subject = ""


@action("save-gun", exists=_is_editing)
def save_gun(session: Session, event: Event) -> None:
    check_saved(session)
    fight, view, draft = session.fight, session.view, _draft(session)
    figures = _typed_figures(session)
    try:
        edited = draft.subject if draft.subject in fight.armoury else None
        saved = armoury.save_gun(fight, figures, edited, draft.original)
    except InputError as fault:
        if fault.field not in figures:
            raise
        binding = _box(draft, fault.field)
        view.refusal = Refusal(binding.key, fault.reason, figures[fault.field])
        view.focus(f"#{binding.id}")
        return
    step(session, "Save a gun", saved)
    draft.discard()
    _keep_draft(session)
    view.subject, view.report = "", f"{figures['name'].strip()} is in the armoury."
    view.focus("#dialog-close")


@action("delete-gun", Kind.DESTROYS, exists=_is_own)
def delete_gun(session: Session, event: Event) -> None:
    check_saved(session)
    name = session.fight.armoury[event.arg].name
    step(session, f"Delete {name}", armoury.remove_gun(session.fight, event.arg))
    session.view.report = f"{name} is deleted. Undo brings it back."
    session.view.focus("#dialog-close")


@action("use-gun", exists=arg_in(lambda s: (*s.fight.armoury, *s.fight.rule_set.gun_types)))
def use_gun(session: Session, event: Event) -> None:
    edit(session, "Change weapon", session.editing.typed({"weapon": event.arg}))
    session.view.dialog = ""


@action("keep-gun", exists=lambda s, event: weapons.is_unlisted(s.fight) or s.holds_a_links_gun)
def keep_gun(session: Session, event: Event) -> None:
    """A scratch hands the gun to the saved campaign of the same rules."""
    gun, scratch = session.editing.next_shot(), session.state
    if session.mode is not Mode.SCRATCH:
        step(session, f"Keep {gun.name}", armoury.keep_gun_in_hand(session.fight))
        session.view.report = f"{gun.name} is in the armoury."
        return
    assert session.file
    saved = session.saved_state()
    if session.beside.shown in saved.campaigns:
        saved = saved.showing(session.beside.shown)
    state = saved.showing_rules(gun.rules)
    stocked, kept = armoury.keep_gun(state.fight, gun)
    state = state.changing(f"Keep {kept.name}", {state.shown: state.campaign.with_fight(stocked)})
    session.beside = identified(state.showing(saved.shown), saved)
    session.file.save(session.beside)
    session.file.store.release_lock()
    session.state = scratch.replacing(
        scratch.editing.after(armoury.keep_gun_in_hand(scratch.fight))
    )
    where = f"is in the armoury of {state.campaign.title}"
    session.view.report = (
        f"{kept.name} {where if session.file.is_saving else 'could not be saved'}."
    )


@action("export-guns", changes_state=False)
def export_guns(session: Session, event: Event) -> None:
    fight = session.fight
    text = write_list(fight.rule_set, armoury.by_name(fight), scenarios.house_scenario(fight).unit)
    session.view.download(f"{fight.rules}-armoury.csv", "text/csv", text)


def draw(now: Situation) -> h.Node:
    if now.view.subject:
        return editable(now, _editor(now), saved=True)
    fight = now.fight
    original = Binding("input", "armoury.original"), ControlState(_original(now.session))
    tools = h.div(".row.ends")[
        guns.picker(now.view, fight, "Start from", *original, name=now.form.name, plain=False),
        button("Make a copy", "copy-gun"),
        button("New gun", "new-gun"),
        button("Import", "dialog", "import"),
    ]
    return [
        editable(now, tools, saved=True),
        outcome(now.view, "delete-gun", "use-gun"),
        h.h3[f"{now.session.state.campaign.title}: {counted(len(fight.armoury), 'own gun')}"],
        ranking.listing(now),
        bool(fight.armoury) and button("Export as CSV", "export-guns"),
    ]


def work(now: Situation) -> Iterator[bool]:
    if now.view.subject:
        return ranking.standing_work(now, _typed_gun(now.session))
    return ranking.listing_work(now)


def _editor(now: Situation) -> h.Node:
    draft = _draft(now.session)
    fields: list[h.Node] = []
    for name, field in scenarios.house_scenario(now.fight).live_fields.items():
        if field.owner is not Owner.GUN_TYPE:
            continue
        binding, typed = _box(draft, name), draft.figure(name)
        if isinstance(field.kind, Several) and isinstance(field.kind.kind, Choice):
            fields.append(
                _any_of(
                    name,
                    field.label,
                    field.kind.kind,
                    binding,
                    controls.applied(now.view, binding, typed),
                )
            )
            continue
        usual = usual_figure(now.fight.rule_set, field, now.form.unit)
        fields.append(
            control(
                field,
                binding,
                controls.applied(now.view, binding, typed, placeholder=usual, unit=now.form.unit),
            )
        )
    line, neighbours = ranking.standing(now, _typed_gun(now.session), draft.subject)
    return [
        line,
        outcome(now.view, "save-gun"),
        h.div(".fields.hinted", data_enter="save-gun")[fields],
        h.div(".row")[button("Save gun", "save-gun", style="loud"), button("Cancel", "cancel-gun")],
        neighbours,
    ]


def _any_of(
    name: str, label: str, choice: Choice, binding: Binding, state: ControlState
) -> h.Element:
    boxes = (
        controls.checkbox(
            text,
            Binding("gun-has", f"{name}:{key}"),
            ControlState("yes" * (key in state.text.split())),
        )
        for key, text in choice.labels.items()
    )
    return h.fieldset(".field.choice", id=binding.id, tabindex="-1")[
        h.legend[label], h.div(".ticks")[boxes], state.error and h.p(".error")["Tick at least one."]
    ]
