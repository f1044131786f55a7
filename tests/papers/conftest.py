import pytest

from tests.papers.helpers import write_vectors


@pytest.fixture(scope="session")
def vector_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    write_vectors(folder / "vectors")
    return folder


@pytest.fixture(autouse=True)
def own_cache(vector_cache, monkeypatch):
    monkeypatch.setenv("GRAPHCOREF_CACHE", str(vector_cache))
