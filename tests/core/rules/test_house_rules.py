"""House rules, cover, concealment, borrowed suppression and plain attacks, rule by rule."""

from dataclasses import replace
from fractions import Fraction

import pytest

from firearms_core.engine import HOUSE, HOUSE_RULE, breakdown, roll_plan
from firearms_core.reading import read_scenario
from firearms_core.rules import RULE_SETS
from firearms_core.schema import Owner
from tests.core.support import Loaded, answer, fields, figure, refusal

BARE = "accuracy=0&recoil=0&penetration=0&range=10&capacity=100&modes=sf df tf b3 b5 b10 b50&"
RIFLE = "rules=eldritch&weapon=springfield&range=100&"
HOUSE_RULES = [(r, name) for r, rules in RULE_SETS.items() for name in rules.fields_of(Owner.HOUSE)]


def scenario(text):
    return read_scenario(fields(text))


def to_hit(text):
    return answer(text)["to_hit"]


def rolled(text, *faces):
    source = Loaded(*faces)
    roll = roll_plan(scenario(text).plan, source)
    assert not source.faces
    return roll


def bullets(text, *faces):
    return [bullet.dealt for shot in rolled(text, *faces).shots for bullet in shot.bullets]


def marks(text):
    return {term.label: term.mark for term in scenario(text).plan.shots[0].terms if term.mark}


@pytest.mark.parametrize(("rules", "name"), HOUSE_RULES)
def test_a_house_rule_set_to_the_books_value_is_no_house_rule(rules, name):
    book = scenario(f"rules={rules}")
    same = book.changed({name: book.text(name)})
    assert (same, same.house_rules()) == (book, {})


@pytest.mark.parametrize(("rules", "name"), HOUSE_RULES)
def test_a_bad_house_rule_is_refused_with_what_would_do(rules, name):
    fault = refusal(scenario, f"rules={rules}&{name}=lots")
    assert fault.field == name
    assert fault.reason.startswith('"lots" will not do. Give ')


def test_each_burst_has_its_own_bonus_and_the_long_ones_fall_back_on_theirs():
    def bonuses(text):
        return [to_hit(f"{BARE}mode=b{size}&{text}")[0] for size in (3, 5, 10, 50)]

    assert bonuses("b3_bonus=4&b5_bonus=6&b10_bonus=10") == [4, 6, 10, 3]
    assert bonuses("burst_bonus=7&b10_bonus=0") == [3, 7, 0, 7]


def test_a_figure_is_marked_as_ours_or_as_the_groups_and_the_books_is_not():
    assert marks(BARE + "mode=b3&burst_bonus=9") == {}
    assert marks(BARE + "mode=b5") == {"5-round burst": HOUSE}
    assert marks(BARE + "mode=b5&burst_bonus=4") == {"5-round burst": HOUSE_RULE}
    assert marks(BARE + "mode=b3&b3_bonus=0") == {"3-round burst": HOUSE_RULE}


def test_a_house_rule_is_marked_only_where_it_acts():
    assert marks("increment_penalty=0&range=30") == {"range": HOUSE_RULE}
    assert marks("increment_penalty=0&range=29") == {}
    assert marks(RIFLE + "aimed_step=25") == {}


def test_one_more_bullet_lands_for_every_burst_step_plus_recoil():
    burst = f"{BARE}mode=b10&damage=1&ac=10&brake=0&".replace("recoil=0", "recoil=1")
    assert [len(bullets(f"{burst}burst_step={step}", 15)) for step in (1, 2, 7, 8)] == [5, 3, 2, 1]


def test_a_burst_lands_whole_at_or_within_point_blank():
    def landed(text):
        return len(bullets(f"{BARE}mode=b5&damage=1&{text}", 12))

    assert [landed(f"point_blank={reach}") for reach in ("10", "3 m", "2.99 m", "0")] == [
        5,
        5,
        1,
        1,
    ]


def test_split_fire_and_each_increment_cost_what_the_group_says():
    assert to_hit(BARE + "mode=df&targets=2&split_penalty=1") == [-2, -2]
    assert to_hit("accuracy=0&increment=30&range=95&increment_penalty=3") == [-9]


def test_eldritch_steps_are_the_groups_and_a_tripod_still_doubles_them():
    steps = RIFLE + "hip_step=20&aimed_step=25&scoped_step=10 m&"
    ways = ("", "aim=yes", "aim=yes&scope=yes", "tripod=yes", "aim=yes&scope=yes&tripod=yes")
    assert [to_hit(steps + way)[0] - 1 for way in ways] == [-5, -4, -3, -2, -1]


def test_a_still_target_gives_the_groups_bonus():
    assert to_hit("rules=eldritch&range=0&still=yes&still_bonus=2") == [3]
    assert to_hit("rules=eldritch&range=0&still_bonus=2") == [1]


def test_the_penalty_the_dirt_and_the_save_are_the_groups():
    odds = answer("rules=suppress&extra=2&suppress_penalty=1&dirt_bonus=2&save_needed=12")
    assert odds["to_hit"] == [-1]
    assert (odds["p_suppressed_standing"], odds["p_suppressed_dirt"]) == ("13/20", "9/20")


def test_help_texts_and_notes_follow_the_house_rules():
    def help_of(name, text):
        return scenario(text).fields[name].help_for(scenario(text))

    assert "-3 to hit" in help_of("increment", "increment_penalty=3")
    assert "at -1 a shot" in help_of("targets", "split_penalty=1")
    assert "30 m" in help_of("demon", "rules=eldritch&units=metres")
    notes = " ".join(scenario("rules=eldritch&reload_turns=2&clear_turns=0").notes())
    assert "Reloading takes 2 turns and clearing a jam 0 (house rules)." in notes


CRITICAL = BARE + "damage=1d6&damage_bonus=1d4+1&threat=19&multiplier=3&critical="


def test_a_confirmed_critical_multiplies_the_flat_bonus_but_not_the_bonus_dice():
    assert bullets(CRITICAL + "confirm", 19, 15, 2, 2, 2, 4) == [6 + 4 + 3]
    assert bullets(CRITICAL + "confirm", 19, 14, 2, 4) == [2 + 4 + 1]


def test_an_automatic_critical_needs_no_second_roll():
    assert bullets(CRITICAL + "automatic", 19, 2, 2, 2, 4) == [6 + 4 + 3]


def test_a_maximum_critical_has_the_bonus_dice_and_needs_the_total_to_reach_ac():
    assert bullets(CRITICAL + "maximum", 19) == [6 + 4 + 1]
    assert bullets(CRITICAL + "maximum&ac=21", 20, 2, 3) == [2 + 3 + 1]


def test_with_no_criticals_a_threat_is_an_ordinary_hit():
    assert bullets(CRITICAL + "none", 20, 2, 3) == [2 + 3 + 1]


def test_in_4e_a_critical_threatens_on_20_and_doubles():
    text = "rules=suppress&extra=0&damage_bonus=1&critical=automatic"
    assert (bullets(text, 20, 3, 4), bullets(text, 19, 3)) == ([9], [4])


def test_bonus_dice_go_only_on_the_first_bullet_of_a_burst():
    assert bullets(BARE + "mode=b3&damage=1d6&damage_bonus=1d4", 14, 2, 3, 5) == [5, 5]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_cover_comes_off_the_roll_as_a_named_term(rules):
    (bare,), shot = to_hit(f"rules={rules}"), scenario(f"rules={rules}&cover=4").plan.shots[0]
    assert shot.to_hit == bare - 4
    assert "-4 cover" in breakdown.terms_text(shot.terms)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_concealment_loses_its_share_of_the_hits_and_of_the_damage(rules):
    for name in ("p_hit", "mean_damage"):
        whole = figure(f"rules={rules}", name)
        assert figure(f"rules={rules}&concealment=20%", name) == whole * Fraction(4, 5)


def test_each_target_has_its_own_cover_and_concealment():
    odds = answer(BARE + "mode=df&targets=2&attack=15&cover=0/4&concealment=100/0")
    assert odds["to_hit"] == [10, 6]
    assert [target["p_hit"] for target in odds["targets"]] == ["0", "3/5"]


def test_concealment_is_checked_once_for_a_burst_and_its_critical_and_not_for_a_miss():
    burst = BARE + "mode=b3&damage=1&concealment=20"
    assert bullets(burst, 20, 20) == []
    assert bullets(burst, 20, 21, 15) == [2, 1, 1]
    assert bullets(burst, 2) == []


def test_a_hit_that_concealment_loses_does_not_jam():
    assert figure("rules=eldritch&concealment=50", "p_jam") == figure("rules=eldritch", "p_jam") / 2


BORROWED = "weapon=uzi&range=10&suppression=yes&"


@pytest.mark.parametrize("rules", ["d20", "eldritch"])
def test_borrowing_suppression_changes_no_answer_until_it_is_used(rules):
    borrowed = answer(f"rules={rules}&suppression=yes")
    assert borrowed.pop("p_suppressed") == "0"
    assert borrowed == answer(f"rules={rules}")


@pytest.mark.parametrize("rules", ["d20", "eldritch"])
@pytest.mark.parametrize("field", ["extra=1", "aid=1", "dirt=yes", "magazine=yes", "save_needed=9"])
def test_without_the_house_rule_a_field_of_suppression_says_how_to_switch_it_on(rules, field):
    fault = refusal(answer, f"rules={rules}&{field}")
    assert fault.field == field.partition("=")[0]
    assert "Give suppression=yes" in fault.reason


def test_extra_rounds_are_fired_once_and_their_penalty_is_on_every_roll():
    odds = answer(BORROWED + "attack=8/3&mode=df&extra=3")
    assert (odds["to_hit"], odds["rounds"], odds["p_suppressed"]) == ([7, 7, 2, 2], 7, "3/5")


def test_the_first_attack_cannot_be_fed_without_its_extra_rounds():
    assert refusal(answer, BORROWED + "mode=df&extra=3&loaded=4").field == "loaded"
    assert answer(BORROWED + "attack=8/3&mode=df&extra=3&loaded=6")["rounds"] == 5


def test_extra_rounds_count_toward_neither_shots_nor_rate():
    odds = answer("rules=eldritch&weapon=springfield&range=0&suppression=yes&extra=4")
    assert (odds["to_hit"], odds["rounds"]) == ([1 - 2], 5)


@pytest.mark.parametrize("name", ["extra", "aid"])
def test_only_one_target_can_be_suppressed(name):
    assert refusal(answer, f"{BORROWED}mode=df&targets=2&{name}=1").field == name


def test_a_borrower_counts_a_square_as_5_ft():
    def penalty(condition, feet):
        text = f"weapon=uzi&suppression=yes&range={feet}"
        return to_hit(f"{text}&{condition}=yes")[0] - to_hit(text)[0]

    assert [penalty("target_prone", feet) for feet in (5, 6)] == [0, -2]
    assert [penalty("shooter_suppressed", feet) for feet in (24, 25)] == [0, -2]


@pytest.mark.parametrize(
    ("rules", "without"),
    [
        ("d20", "derringer ruger-service-six colt-python sw-m29"),
        ("eldritch", "colt-detective derringer sw-model-10 nitro-express remington-double"),
    ],
)
def test_revolvers_derringers_and_break_actions_have_no_magazine(rules, without):
    guns = {id: scenario(f"rules={rules}&weapon={id}") for id in RULE_SETS[rules].gun_types}
    assert [id for id, gun in guns.items() if not gun.magazine] == without.split()
    assert all(gun.is_house("magazine") for gun in guns.values())
    assert (
        refusal(answer, f"rules={rules}&weapon=derringer&suppression=yes&extra=1").field == "extra"
    )


def test_a_gun_of_the_groups_own_has_no_magazine_until_it_is_given_one():
    own = "rules=eldritch&weapon=custom&kind=smg&rate=6&capacity=30&suppression=yes&extra=1"
    assert refusal(answer, own).field == "extra"
    assert answer(own + "&magazine=yes")["rounds"] == 2


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_plain_attack_has_no_ammunition_range_or_jam(rules):
    odds = answer(f"rules={rules}&plain=1d6&attack=3&modifier=1&cover=2&range=900&loaded=0")
    assert (odds["to_hit"], odds["rounds"], odds.get("p_jam", "0")) == ([2], 0, "0")


def test_a_plain_attack_in_d20_has_each_attack_the_critical_and_no_penetration():
    assert bullets("plain=1d6&attack=8/3&dr=2", 20, 10, 4, 4, 12, 5) == [6, 3]


def test_a_plain_attack_has_a_threat_and_a_multiplier_of_its_own_and_never_the_guns():
    assert bullets("plain=1d4/19-20/x3", 19, 15, 1, 2, 3) == [6]
    keen = replace(RULE_SETS["d20"].gun_types["uzi"], id="keen")
    keen = replace(keen, figures={**keen.figures, "threat": "18"})
    assert read_scenario({"weapon": "keen", "plain": "1d4"}, {"keen": keen}).threat == 20


@pytest.mark.parametrize(
    ("rules", "critical"), [("d20", 1 + 1 + 1 + 2 * 2), ("suppress", 6 + 4 + 2)]
)
def test_a_plain_attack_has_the_shooters_damage_bonus(rules, critical):
    knife = f"rules={rules}&plain=1d6&damage_bonus=1d4+2"
    assert bullets(knife, 19, 1, 1) == [4]
    assert bullets(knife, 20, *([19, 1, 1, 1] if rules == "d20" else [])) == [critical]
