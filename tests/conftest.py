import contextlib

import pytest
from hypothesis import settings

from hashcycles.support.paths import cache_folder
from helpers import Project
from site_data import write_all
from source_library import SIGNS, build

pytest_plugins = "choosing", "progress"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cache(tmp_path_factory, request):
    """All workers share it, so that each harness is compiled once. They must not take turns as
    runs do, so its lock is a file that every process has for itself, and that nobody writes.
    Wheels are fetched once, into the user's own cache."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if hasattr(request.config, "workerinput") else own) / "cache with space"
    for each in (folder, wheels := cache_folder() / "python"):
        each.mkdir(parents=True, exist_ok=True)
    for name, target in {"machine.lock": "/proc/self/oom_score_adj", "python": wheels}.items():
        with contextlib.suppress(FileExistsError):
            (folder / name).symlink_to(target)
    return folder


@pytest.fixture(scope="session")
def private_cache(tmp_path_factory):
    """It has a true lock and no wheels, and no other worker runs programs from it."""
    return tmp_path_factory.mktemp("private cache")


@pytest.fixture
def project(tmp_path, cache):
    return Project(tmp_path, cache)


@pytest.fixture(scope="session")
def small_library(tmp_path_factory, cache):
    project = Project(tmp_path_factory.mktemp("library"), cache)
    return build(project, "crypto_hash/sha256", "slhdsasha2128f")


@pytest.fixture(scope="session")
def whole_library(tmp_path_factory, cache):
    return build(Project(tmp_path_factory.mktemp("library"), cache), options=[SIGNS])


@pytest.fixture(scope="session")
def reported(tmp_path_factory, cache):
    project = Project(tmp_path_factory.mktemp("site"), cache)
    project.paths = write_all(project.out)
    project.do("report", *project.paths)
    return project


@pytest.fixture(scope="session")
def site(reported):
    return reported.out
