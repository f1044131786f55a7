import threading
from contextvars import ContextVar

import pytest
import torch

import graphcoref
from graphcoref.threads import in_threads


@pytest.fixture(autouse=True)
def four_cores():
    usual = torch.get_num_threads()
    torch.set_num_threads(4)
    yield
    torch.set_num_threads(usual)


def test_two_items_are_worked_on_at_once_and_come_back_in_order():
    meeting = threading.Barrier(2, timeout=20)

    def work(item):
        meeting.wait()
        return -item

    assert list(in_threads(work, range(6))) == [0, -1, -2, -3, -4, -5]


def test_work_has_the_callers_context_and_its_share_of_the_cores():
    name = ContextVar("name")
    name.set("caller")

    def work(_):
        return name.get(), torch.is_grad_enabled(), torch.get_num_threads()

    with torch.no_grad():
        assert set(in_threads(work, range(5))) == {("caller", False, 2)}
        assert set(in_threads(work, range(1))) == {("caller", False, 4)}
    assert torch.is_grad_enabled() and torch.get_num_threads() == 4


def test_an_error_reaches_the_caller_before_many_more_items_are_drawn():
    items = iter(range(100))
    with pytest.raises(ZeroDivisionError):
        list(in_threads(lambda item: 1 / item, items))
    assert next(items) < 5


def test_threads_change_no_chain(monkeypatch):
    resolver = graphcoref.load()
    texts = [
        f"{name} bought Zenith on Monday. It paid in cash." for name in ("Acme", "Orla", "Tarn")
    ]
    monkeypatch.setattr("graphcoref.model.reading.BATCH_TOKENS", 30)
    together = resolver.resolve(texts)
    torch.set_num_threads(1)
    assert [m.chain for m in resolver.resolve(texts).mentions] == [
        m.chain for m in together.mentions
    ]
