"""Spreads independent work over the cores that torch may use."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def in_threads(
    work: Callable[[Item], Outcome], items: Iterable[Item], *, most: int = 2
) -> Iterator[Outcome]:
    """Yields `work(item)` for each item, in order, drawing few items ahead.

    The threads share out the cores, so a call within `work` uses only what is left. Two suit work
    that is partly Python: one interprets while the other is in a kernel.
    """
    import torch

    cores, rest = torch.get_num_threads(), iter(items)
    first = list(islice(rest, min(cores, most)))
    if len(first) < 2:
        yield from map(work, chain(first, rest))
        return
    count, waiting = len(first), deque[Future[Outcome]]()
    learning = torch.is_grad_enabled()

    def start() -> None:
        torch.get_num_threads()  # a thread's first call resets its number
        torch.set_num_threads(cores // count)
        torch.set_grad_enabled(learning)

    pool = ThreadPoolExecutor(count, initializer=start)
    try:
        for item in chain(first, rest):
            waiting.append(pool.submit(copy_context().run, work, item))
            if len(waiting) > count:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)
