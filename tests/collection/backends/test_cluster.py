import os
import socket
import sys
import warnings

import pytest

from graphcoref import Index
from graphcoref.backends import DaskBackend
from graphcoref.cli.main import main
from graphcoref.collection.backends import cluster
from graphcoref.collection.blocks import Limits
from graphcoref.collection.store import DocumentStore
from graphcoref.errors import ConfigError, GraphcorefWarning, InputError
from graphcoref.plugins import load_plugin
from tests.collection.index.helpers import ARTICLES, demo, resolver

psutil = pytest.importorskip("psutil")
pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def started():
    """A scheduler and two worker processes on 127.0.0.1, with no dashboard."""
    with DaskBackend(workers=2) as backend:
        yield backend


def test_the_tasks_of_a_killed_worker_are_run_again(started, tmp_path):
    def task(marker, item):
        if item == 3 and not marker.exists():
            marker.touch()
            psutil.Process().kill()
        return item * item

    assert list(started.map(task, tmp_path / "killed", range(6))) == [0, 1, 4, 9, 16, 25]
    assert (tmp_path / "killed").exists()


@pytest.mark.slow
def test_dask_gives_the_local_result_even_if_a_worker_is_killed(started, monkeypatch):
    model = resolver(Limits(exact=0, block=80, chunk=1))
    local, put = model.resolve(demo()).to_dict(), DocumentStore.put
    started.client.wait_for_workers(2)
    pids, victims = started.client.run(os.getpid), []

    def put_and_kill(store, readings):
        put(store, readings)
        if not victims:
            busy = started.client.processing()
            victims.append(max(busy, key=lambda worker: len(busy[worker])))
            psutil.Process(pids[victims[0]]).kill()

    monkeypatch.setattr(DocumentStore, "put", put_and_kill)
    with DaskBackend(started.client.scheduler.address) as backend:
        assert model.resolve(demo(), backend=backend).to_dict() == local
    assert victims[0] not in started.client.nthreads()


@pytest.mark.slow
def test_dask_grows_an_index_as_a_local_run_does(started, tmp_path):
    model, results = resolver(Limits(exact=0, block=80, chunk=1)), []
    for name, backend in (("local", None), ("dask", started)):
        index = Index(tmp_path / name, model)
        for batch in (demo()[1:-1], demo()[:1], demo()[-1:]):
            index.add(batch, backend=backend)
        results.append(index.export().to_dict())
    assert results[0] == results[1]


def test_a_tasks_warning_and_error_reach_the_caller(started):
    def task(limit, item):
        if item > limit:
            raise InputError("too large")
        warnings.warn(f"saw {item}", GraphcorefWarning, stacklevel=1)
        return -item

    outcomes = started.map(task, 1, [1, 2])
    with pytest.warns(GraphcorefWarning, match="saw 1"):
        assert next(outcomes) == -1
    with pytest.raises(InputError, match="too large"):
        next(outcomes)


def test_the_code_of_a_plugin_travels_to_the_workers(started, tmp_path):
    (tmp_path / "tripling.py").write_text("def triple(number):\n    return 3 * number\n")
    triple = load_plugin(tmp_path / "tripling.py").triple
    assert list(started.map(lambda shared, item: shared(item), triple, range(9))) == [
        *range(0, 27, 3)
    ]


def test_an_address_where_nobody_listens_gets_one_message(monkeypatch, capsys):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert main(["resolve", str(ARTICLES), "--backend", "dask", "--address", address]) == 2
    assert f"error: {address}: no Dask scheduler answers" in capsys.readouterr().err


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ConfigError, match=r"dask\[distributed\]"):
        DaskBackend()
