from functools import reduce

import pytest

from firearms_page.widgets.keypad import is_complete, pressed


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("1 1", "11"),
        ("3 space space 4", "3 4"),
        ("space 2 minus", "-2"),
        ("minus 2 minus", "2"),
        ("2 3 erase erase erase 7", "7"),
    ],
)
def test_keys_make_a_text(keys, text):
    assert reduce(pressed, keys.split(), "") == text


def test_a_number_is_complete_once_no_digit_could_follow():
    texts = ["", "1", "2", "3", "12", "-3", "3 4"]
    assert [text for text in texts if is_complete(text, 20)] == ["3", "12"]
