"""The full page gives its first answer before it has loaded its other regions."""

from firearms_page.full_page import full_app
from firearms_page.shell.events import Event
from firearms_page.shell.memory import MemoryStore
from firearms_page.shell.situation import Situation


def test_every_slow_region_is_stale_before_its_code_has_loaded():
    app = full_app("", MemoryStore())
    frame = app.handle(Event("field", "ac", "20"))
    assert app.painter.extras is None
    app.painter.load_extras()
    assert set(frame["stale"]) == {
        "workings",
        *app.painter.extras.inputs(Situation.of(app.session)),
    }
