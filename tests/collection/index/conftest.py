import shutil

import pytest

from graphcoref import Index
from tests.collection.index.helpers import demo, resolver


@pytest.fixture(scope="session")
def started(tmp_path_factory):
    """An index of one article on each of the demo's three stories."""
    folder = tmp_path_factory.mktemp("started")
    Index(folder, resolver()).add([demo()[number] for number in (0, 3, 5)])
    return folder


@pytest.fixture
def index(started, tmp_path):
    return Index(shutil.copytree(started, tmp_path / "index"), resolver())
