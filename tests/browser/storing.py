"""A table put into a page's storage, and taken out, in the form that the page keeps it."""

from firearms_core.saves import Keeper, Stored
from tests.browser.playing import SAVE_KEY

OLDER_KEY, PART_KEYS = (SAVE_KEY.removesuffix("root") + end for end in ("save", "part:"))


def store(page, state):
    """Returns how many characters that takes."""
    root, parts = Keeper().write(state)
    items = {**{PART_KEYS + name: text for name, text in parts.items()}, SAVE_KEY: root}
    page.evaluate("items => { for (const key in items) localStorage[key] = items[key]; }", items)
    return sum(len(key + text) for key, text in items.items())


def store_for_later(context, site_url, state):
    """As `store`, from a tab of its own. One that closes at once may take its writes with it."""
    with context.new_page() as writer, context.new_page() as reader:
        for page in writer, reader:
            page.goto(f"{site_url}licences.html")
        size = store(writer, state)
        root = writer.evaluate("key => localStorage[key]", SAVE_KEY)
        reader.wait_for_function(
            "([key, root]) => localStorage[key] === root", arg=[SAVE_KEY, root], polling=50
        )
    return size


def stored_state(page):
    items = page.evaluate("({ ...localStorage })")
    parts = {key.removeprefix(PART_KEYS): text for key, text in items.items()}
    return Keeper().read(Stored(items[SAVE_KEY], parts))
