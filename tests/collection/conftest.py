import pytest

import graphcoref
from graphcoref.files import PACKAGE


@pytest.fixture(scope="session")
def resolver():
    return graphcoref.load()


@pytest.fixture(scope="session")
def articles():
    return [path.read_text("utf-8") for path in sorted((PACKAGE / "demo/articles").glob("*.txt"))]
