"""Only this module touches the browser. Only text crosses over, so no proxy can leak."""

import json
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from .app import App
from .shell.events import Event
from .shell.session import Session


class BrowserStore:
    """It implements `Store` on top of `web/js/store.js`."""

    def __init__(self, store: Any) -> None:
        self._store = store

    @property
    def blocked(self) -> bool:
        return bool(self._store.blocked)

    @property
    def holds_lock(self) -> bool:
        return bool(self._store.lock.isHeld)

    def read(self) -> str:
        return str(self._store.read())

    def write(self, text: str) -> bool:
        # Bytes cross in one copy; a long string would cross a character at a time.
        return bool(self._store.write(text.encode()))

    def part_names(self) -> set[str]:
        return set(str(self._store.partNames()).split())

    def read_parts(self) -> dict[str, str]:
        return dict(json.loads(self._store.readParts().to_bytes()))

    def write_part(self, name: str, text: str) -> bool:
        return bool(self._store.writePart(name, text.encode()))

    def delete_part(self, name: str) -> None:
        self._store.removePart(name)

    def read_older(self) -> str:
        return str(self._store.readOlder())

    def retire_older(self) -> None:
        self._store.retireOlder()

    def set_aside(self, text: str) -> bool:
        return bool(self._store.setAside(text))

    def delete(self) -> None:
        self._store.remove()

    def kept_aside(self) -> list[int]:
        return list(self._store.keptAside())

    def read_aside(self, number: int) -> str:
        return str(self._store.readAside(number))

    def delete_aside(self, number: int) -> None:
        self._store.removeAside(number)

    def changed_elsewhere(self) -> bool:
        return bool(self._store.changedElsewhere())

    def take_lock(self) -> None:
        self._store.lock.take()

    def wait_for_lock(self) -> None:
        self._store.lock.wait()

    def release_lock(self) -> None:
        self._store.lock.release()


def start() -> None:
    page = window.firearmsPage
    if page.store:
        # It is imported here so that an embed need not fetch it.
        from .full_page import full_app

        app = full_app(str(page.site), BrowserStore(page.store))
    else:
        app = App(Session(str(page.site), None))
    for early in json.loads(page.earlyEvents()):
        app.act_on(Event(**early))

    def handle(event: str, touched: str, file: Any = None) -> str:
        data = file.to_bytes() if file else b""
        return json.dumps(app.handle(Event(**json.loads(event), data=data), touched))

    page.connect(create_proxy(handle), create_proxy(lambda: json.dumps(app.carry_on())))
    document.documentElement.dataset.state = "ready"
