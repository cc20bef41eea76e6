"""Damaged copies of a payload, for readers that must never raise."""

WRONG_VALUES = (None, 7, "", "\0\ud800", [], [None, {}], {})


def damaged(value):
    """Each copy has one value, at any depth, replaced by one of another type."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from (value | {name: wrong} for wrong in (*WRONG_VALUES, *damaged(inner)))
    elif isinstance(value, list) and value:
        yield from ([wrong, *value[1:]] for wrong in (*WRONG_VALUES, *damaged(value[0])))
