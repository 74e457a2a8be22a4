"""Errors learn their place on the way out: each layer adds what it knows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from jazzlogic.errors import JazzLogicError, Place


@contextmanager
def located(**place: Any) -> Iterator[None]:
    """Give any error from the block these fields of `Place`, unless it has them already."""
    try:
        yield
    except JazzLogicError as error:
        known = {name: value for name, value in asdict(error.place).items() if value is not None}
        raise type(error)(error.message, Place(**place | known)) from None
