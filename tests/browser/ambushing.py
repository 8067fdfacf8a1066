"""Steps of an ambush, by touch. Each returns how many taps it took, those into boxes included."""

from tests.browser.playing import settle, tap


def type_into(page, label, text):
    box = page.get_by_role("dialog").get_by_role("textbox", name=label)
    box.tap()
    page.keyboard.insert_text(str(text))
    settle(page)
    return 1


def taps(page, *names):
    tap(page, *names)
    return len(names)


def give_the_party(page, effect, rounds):
    opening = taps(page, "Effects", "All party")
    typing = type_into(page, "Effect", effect) + type_into(page, "Rounds", rounds)
    return opening + typing + taps(page, "Give it")


def throw_a_grenade(page, dice, dc, radius):
    """It lands on the target, and catches everyone within the radius."""
    boxes = {"Hit points": dice, "Save for half": dc, "Everyone within": radius}
    opening = taps(page, "Damage, heal")
    typing = sum(type_into(page, label, text) for label, text in boxes.items())
    return opening + typing + taps(page, "Damage", "Close")


def ready(page):
    return taps(page, "Ready")


def take_the_readied_shot(page):
    return taps(page, "Act now", "Roll")
