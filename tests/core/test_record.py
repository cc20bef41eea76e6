import pytest

from carnet.core.record import Record


class Point(Record):
    x: int
    y: int = 0


class Labelled(Point):
    label: str = ""


def test_a_record_is_an_immutable_value():
    point = Labelled(1, label="a")
    assert point.as_dict() == {"x": 1, "y": 0, "label": "a"}
    assert {point.replace(y=2), Labelled(1, 2, "a")} == {Labelled(x=1, y=2, label="a")}
    assert Point(1) != Labelled(1)
    with pytest.raises(AttributeError):
        point.x = 2


@pytest.mark.parametrize(("values", "named"), [((), {}), ((1, 2, 3), {}), ((1,), {"z": 1})])
def test_a_missing_or_unknown_field_is_refused(values, named):
    with pytest.raises(TypeError, match="takes x, y"):
        Point(*values, **named)
