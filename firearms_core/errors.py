"""Every error that the library raises is a `FirearmsError`."""


class FirearmsError(ValueError):
    """Something given to the library cannot be used. The message says why."""


class InputError(FirearmsError):
    """A field holds something that the rules cannot use. `reason` says what would do."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field = field
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}"


class OutOfRounds(InputError):
    """The gun cannot feed even the first attack. In a fight that is a state, not a mistake."""


class NoRoom(InputError):
    """The value is sound, but a fight has reached one of its own limits."""


class Unreadable(FirearmsError):
    """A value cannot be read. The field that was reading it turns this into an `InputError`."""


class UnreadableSave(FirearmsError):
    """The text is damaged, is from a newer version, or is no save at all."""


class UnknownArmour(InputError):
    """A chance was asked for that depends on an AC which is unknown."""

    def __init__(self, field: str = "ac", reason: str = "") -> None:
        super().__init__(field, reason or "it is unknown, and the chances depend on it. Give one.")
