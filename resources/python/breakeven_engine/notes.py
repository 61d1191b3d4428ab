"""Messages for people, in the form of core/basics/note.h. Any value may be a note, or a list of texts or notes."""

from __future__ import annotations

from typing import Any

Note = dict[str, Any]


def note(english: str, *values: Any) -> Note:
    """A sentence with named blanks, whose values follow in the order in which the names first appear."""
    return {**coded("text", *values), "text": english}


def coded(code: str, *values: Any) -> Note:
    """One that results store, by its row in core/basics/stored."""
    return {"code": code, "args": [as_value(value) for value in values]}


def foreign(text: str) -> Note:
    return coded("foreign", text)


def as_value(value: Any) -> Any:
    if isinstance(value, list):
        return [each if isinstance(each, dict) else foreign(each) for each in value]
    return [value] if isinstance(value, dict) else value
