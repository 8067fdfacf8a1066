"""A game master's steps, by touch."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.playing import PAUSE_MS, button, settle


class Finger:
    """Counts taps. Each is on something that is in view, so no scrolling is hidden in one."""

    def __init__(self, page):
        self.page, self.taps, self.last = page, 0, None

    def tap(self, locator):
        expect(locator).to_be_in_viewport(ratio=1)
        box = locator.bounding_box()
        if box == self.last:
            self.page.wait_for_timeout(PAUSE_MS)
        locator.tap()
        self.taps, self.last = self.taps + 1, box
        settle(self.page)

    def press(self, name, within="body"):
        self.tap(self.page.locator(within).get_by_role("button", name=name, exact=True))

    def press_under_the_list(self, name):
        """What is needed only once in a fight may take a scroll."""
        button(self.page, name).evaluate("each => each.scrollIntoView({block: 'center'})")
        self.press(name)
        self.page.evaluate("scrollTo(0, 0); document.querySelector('#board > div').scrollTo(0, 0)")

    def select(self, locator, value):
        """One tap opens the list, and one picks from it."""
        locator.select_option(value)
        self.taps += 2
        settle(self.page)

    def add(self, name, weapon, figures):
        self.select(self.page.locator("#input-add-weapon"), weapon)
        for box, value in {"name": name, **figures}.items():
            self.page.locator(f"#input-add-{box}").fill(str(value))
        self.press("Add to the fight")

    def take_turn(self):
        """As the page leads: whichever button stands out, and the first choice of a question."""
        page = self.page
        while (
            action := page.locator(".triggers .loud").get_attribute("data-action")
        ) != "next-turn":
            self.tap(page.locator(f"#{action}-button"))
            while page.locator("#question").count():
                self.tap(page.locator("#question [data-first]"))
        self.press("Next turn")

    @contextmanager
    def at_most(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps

    def type_into(self, label, text):
        """The tap into the box counts."""
        self.tap(self.page.get_by_role("dialog").get_by_role("textbox", name=label))
        self.page.keyboard.insert_text(str(text))
        settle(self.page)

    def give_the_party(self, effect, rounds):
        self.press("Effects")
        self.press("All party")
        self.type_into("Effect", effect)
        self.type_into("Rounds", rounds)
        self.press("Give it")

    def throw_a_grenade(self, dice, dc, radius):
        """It lands on the target, and catches everyone within the radius."""
        self.press("Damage, heal")
        boxes = {"Hit points": dice, "Save for half": dc, "Everyone within": radius}
        for label, text in boxes.items():
            self.type_into(label, text)
        self.press("Damage")
        self.press("Close")

    def loot(self, taker):
        """Returns the name of the fallen foe whose gun and bullets were taken."""
        row = self.page.locator(".lineup li", has=self.page.locator("[data-action=loot]")).first
        fallen = row.locator("b").text_content()
        self.tap(row.get_by_role("button", name="Loot", exact=True))
        self.tap(self.page.get_by_role("dialog").get_by_role("radio", name=taker, exact=True))
        self.press(f"Take from {fallen}")
        return fallen
