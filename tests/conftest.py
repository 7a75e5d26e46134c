import pytest
from hypothesis import settings

from helpers import Project

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """Shared, so that the harness is compiled once."""
    return tmp_path_factory.mktemp("cache with space")


@pytest.fixture
def project(tmp_path, cache):
    return Project(tmp_path, cache)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share dear fixtures, and so one process; but not those with a toolchain."""
    for item in items:
        if not {"toolchain", "abi"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(item.path.name))
