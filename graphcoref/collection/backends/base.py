"""The interface of a backend, and the one that needs nothing but this process."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Self, TypeVar

from graphcoref.threads import in_threads

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Backend(ABC):
    """Runs independent tasks. The pipeline cuts the work up, so no backend can sway a result."""

    @abstractmethod
    def map(
        self, task: Callable[[Shared, Item], Outcome], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Yields `task(shared, item)` for each item, in order, drawing few items ahead."""

    def close(self) -> None:  # noqa: B027 (most backends hold nothing)
        """Gives back what the backend holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class LocalBackend(Backend):
    """Runs the tasks in this process, two at a time if there are two cores."""

    def map(
        self, task: Callable[[Shared, Item], Outcome], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Yields `task(shared, item)` for each item, in order."""
        return in_threads(partial(task, shared), items)
