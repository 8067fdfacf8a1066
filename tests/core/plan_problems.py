"""Problems for the planner that are small enough for an exhaustive search."""

from hypothesis import strategies as st

whole, one_of = st.integers, st.sampled_from


@st.composite
def small_problems(draw):
    foes = draw(whole(1, 3))

    def each(values):
        return draw(st.lists(values, min_size=foes, max_size=foes) | values)

    rules, capacity = draw(one_of(["d20", "eldritch", "suppress"])), draw(whole(1, 6))
    step = 1 if rules == "suppress" else 10
    fields = {
        "rules": rules,
        "foes": foes,
        "turns": draw(whole(1, 3)),
        "price": draw(one_of([0, 0.1, 2, 10, 33.3])),
        "spares": draw(st.none() | whole(0, 7)),
        "capacity": capacity,
        "loaded": capacity - draw(whole(0, capacity)),
        "reload_turns": draw(whole(0, 2)),
        "attack": draw(whole(0, 8)),
        "ac": each(whole(8, 16)),
        "hp": each(whole(1, 9 - 2 * foes)),
        "range": each(whole(0, 5).map(step.__mul__)),
        "flee": each(whole(-2, 3).map(step.__mul__)),
        "cover": each(one_of([0, 4])),
        "concealment": each(one_of([0, 20])),
    }
    if draw(whole(0, 9)) == 9:
        return {**fields, "plain": "1d4"}
    if rules == "suppress":
        return {**fields, "damage": "1d4", "short": 2, "long": 6}
    fields |= {"targets": draw(whole(1, foes)), "suppression": draw(st.booleans())}
    if rules == "d20":
        return fields | {
            "damage": draw(one_of(["1d3", "1d4-1"])),
            "modes": draw(one_of(["sf df tf", "df b3", "sf b3"])),
            "attack": draw(st.lists(whole(0, 8), min_size=1, max_size=2)),
            "increment": draw(one_of([5, 30])),
            "dr": each(one_of([0, 5])),
        }
    return fields | {
        "kind": draw(one_of(["smg", "shotgun", "rifle"])),
        "rate": draw(whole(1, 2)),
        "clear_turns": draw(whole(0, 2)),
        **{name: draw(st.booleans()) for name in ("aim", "scope", "jams")},
    }
