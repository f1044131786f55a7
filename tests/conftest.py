import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keeps the tests' parses and features out of the user's cache, and the reverse."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAPHCOREF_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public corpora; tests that ask for it skip when it is absent."""
    folder = Path(os.environ.get("GRAPHCOREF_DATA") or ROOT.parent / "shared" / "data")
    if not folder.is_dir():
        pytest.skip(f"no corpora in {folder}; set GRAPHCOREF_DATA")
    return folder
