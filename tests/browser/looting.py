"""Steps of a game master's evening, by touch. Each returns how many taps it took."""

from tests.browser.playing import settle, tap


def loot(page, fallen, taker):
    """A character takes a fallen foe's guns and bullets."""
    row = page.locator(".lineup li", has=page.get_by_text(fallen, exact=True))
    row.get_by_role("button", name="Loot", exact=True).tap()
    settle(page)
    taps = 1 + _pick(page, taker)
    tap(page, f"Take from {fallen}")
    return taps + 1


def end_fight(page, taker=None):
    """With a `taker`, that character first takes everything on the ground."""
    tap(page, "End fight")
    taps = 1
    if taker:
        taps += _pick(page, taker) + 1
        page.get_by_role("dialog").locator("[data-action=take-loot]").first.tap()
        settle(page)
    tap(page, "End the fight")
    return taps + 1


def _pick(page, taker):
    chip = page.get_by_role("dialog").get_by_role("radio", name=taker, exact=True)
    if chip.is_checked():
        return 0
    chip.tap()
    settle(page)
    return 1
