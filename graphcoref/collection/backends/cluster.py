"""Runs tasks on Dask's distributed scheduler."""

import hashlib
import logging
import os
import pickle
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack
from functools import lru_cache
from typing import Any

from graphcoref.collection.backends.base import Backend, Item, Outcome, Shared
from graphcoref.errors import BackendError, ConfigError, GraphcorefWarning

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 30
TASKS_PER_WORKER = 2  # one runs while the next is on its way
WORKER_BYTES = 2 * 2**30

# A worker's threads share one model, which is not made for that.
_one_at_a_time = threading.Lock()


class DaskBackend(Backend):
    """Sends the model and the documents to the workers, which so need no shared folder.

    Without the `address` of a scheduler, it starts `workers` processes on this machine: by
    default one for each core, as memory allows. Dask runs a dead worker's tasks again.
    """

    def __init__(self, address: str | None = None, *, workers: int | None = None) -> None:
        if workers is not None and address:
            raise ConfigError("a scheduler at an address has its own workers. Leave --workers out.")
        if workers is not None and workers < 1:
            raise ConfigError(f"--workers {workers}: at least one is needed. Choose 1 or more.")
        try:
            import distributed
        except ImportError:
            raise ConfigError(
                'the Dask backend is not installed. Run: pip install "dask[distributed]"'
            ) from None
        with ExitStack() as stack:
            scheduler = address or stack.enter_context(_local_cluster(workers))
            try:
                self.client = distributed.Client(
                    scheduler, timeout=CONNECT_SECONDS, set_as_default=False
                )
            except (OSError, ValueError) as error:
                raise BackendError(
                    f"{address}: no Dask scheduler answers there ({error}). Start one with "
                    "`dask scheduler`, or leave --address out to use this machine."
                ) from None
            stack.callback(self.client.close)
            self._held = stack.pop_all()

    def close(self) -> None:
        """Disconnects, and stops the workers if they were started here."""
        self._held.close()

    def map(
        self, task: Callable[[Shared, Item], Outcome], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Yields `task(shared, item)` for each item, in order."""
        from distributed import KilledWorker

        running: deque[Any] = deque()
        try:
            # A task of its own, because scattered data would be lost with its worker.
            packed = _packed(shared)
            sent = self._submit(bytes, packed, key=f"model-{hashlib.sha256(packed).hexdigest()}")
            for item in items:
                running.append(self._submit(_run, task, sent, pickle.dumps(item), pure=False))
                while len(running) > TASKS_PER_WORKER * max(len(self.client.nthreads()), 1):
                    yield self._outcome(running.popleft())
            while running:
                yield self._outcome(running.popleft())
        except KilledWorker:
            raise BackendError(
                "one task has ended several Dask workers in turn, most likely for lack of "
                f"memory. Give each worker {WORKER_BYTES // 2**30} GB or more."
            ) from None
        except (CancelledError, OSError) as error:
            raise BackendError(
                f"the Dask cluster stopped working ({type(error).__name__}). "
                "See the scheduler's log, then run the command again."
            ) from error

    def _submit(self, *arguments: Any, **options: Any) -> Any:
        if self.client.status != "running":
            raise ConnectionError
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self.client.submit(*arguments, **options)

    def _outcome(self, future: Any) -> Any:
        warned = False
        while True:
            try:
                outcome, messages = pickle.loads(future.result(timeout=PATIENCE_SECONDS))
                break
            except TimeoutError:
                if future.done():
                    raise
                if not warned and not self.client.nthreads():
                    warned = True
                    message = "the Dask scheduler has no workers. Waiting for some to join."
                    warnings.warn(message, GraphcorefWarning, stacklevel=2)
        for message in messages:
            warnings.warn(message, GraphcorefWarning, stacklevel=2)
        return outcome


def _local_cluster(workers: int | None) -> Any:
    from dask.system import CPU_COUNT
    from distributed import LocalCluster
    from distributed.system import MEMORY_LIMIT

    return LocalCluster(
        n_workers=workers or max(1, min(CPU_COUNT, MEMORY_LIMIT // WORKER_BYTES - 1)),
        threads_per_worker=1,
        memory_limit=None,
        host="127.0.0.1",
        dashboard_address=None,
        # Even with no dashboard, the scheduler serves a health page.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
        env={"RAYON_NUM_THREADS": os.environ.get("RAYON_NUM_THREADS", "1")},
    )


def _packed(shared: Any) -> bytes:
    """A pickle that carries the code of plugins along, since no worker could import those."""
    import cloudpickle

    for name, module in list(sys.modules.items()):
        if "." in name or name == "__main__" or getattr(module, "__name__", None) != name:
            continue
        from_file = str(getattr(module, "__file__", "")).endswith(".py")
        if from_file and not any(finder.find_spec(name, None) for finder in sys.meta_path):
            cloudpickle.register_pickle_by_value(module)
    return cloudpickle.dumps(shared)


def _run(task: Callable[[Any, Any], Any], shared: bytes, item: bytes) -> bytes:
    """On a worker: the task's outcome and its warnings, pickled so that Dask leaves them whole."""
    with _one_at_a_time, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", GraphcorefWarning)
        outcome = task(_unpacked(shared), pickle.loads(item))
    ours = [str(each.message) for each in caught if issubclass(each.category, GraphcorefWarning)]
    return pickle.dumps((outcome, ours))


@lru_cache(maxsize=1)
def _unpacked(shared: bytes) -> Any:
    try:
        return pickle.loads(shared)
    except (ImportError, AttributeError) as error:
        raise BackendError(
            f"a Dask worker cannot load the model ({error}). "
            "Install the same graphcoref, and the model's plugins, on every worker."
        ) from None
