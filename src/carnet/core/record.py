"""Immutable typed values that cost almost nothing to define.

A hook is a new process on every tool call. Importing `dataclasses` and generating methods for a hundred classes
would take longer than all of its real work, so records share one set of methods instead.
"""

from __future__ import annotations

from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(frozen_default=True)
class Record:
    """Subclass it and annotate fields, as with a frozen dataclass."""

    __match_args__: ClassVar[tuple[str, ...]] = ()
    _names: ClassVar[frozenset[str]] = frozenset()
    _defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        own = cls.__annotations__
        fields = tuple(dict.fromkeys((*cls.__match_args__, *own)))
        setattr(cls, "__match_args__", fields)  # noqa: B010 (mypy forbids the plain assignment)
        cls._names = frozenset(fields)
        cls._defaults = cls._defaults | {name: vars(cls)[name] for name in own if name in vars(cls)}

    def __init__(self, *values: Any, **named: Any) -> None:
        fields = self.__dict__
        fields.update(self._defaults)
        fields.update(zip(self.__match_args__, values, strict=False))
        fields.update(named)
        if fields.keys() != self._names or len(values) > len(fields):
            raise TypeError(f"{type(self).__name__} takes {', '.join(self.__match_args__)}")

    def replace(self, **changes: Any) -> Self:
        return type(self)(**(self.__dict__ | changes))

    def as_dict(self) -> dict[str, Any]:
        return {name: self.__dict__[name] for name in self.__match_args__}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable; use replace()")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__dict__ == self.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.as_dict().values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.as_dict().items())})"
