"""A pytest plugin that chooses the tests of a run, and says which of them share a process."""

import collections

import pytest

from hashcycles.discover.selectors import share
from sampling import one_in

LIBRARY_FIXTURES = {"small_library", "whole_library"}
BUILDS_ALONE = {"toolchain", "abi"}


def pytest_addoption(parser):
    parser.addoption("--shard", default="", metavar="K/N", help="run one of N shares of the tests")


def group_of(item):
    """A file's tests share dear fixtures and the driver's builds, and so one process."""
    if marker := item.get_closest_marker("xdist_group"):
        return marker.args[0]
    if LIBRARY_FIXTURES & set(item.fixturenames):
        return "library"
    return None if BUILDS_ALONE & set(item.fixturenames) else item.path.name


def outside_the_sample(items):
    """Of the `full` cases of each test that has the marker `one_in`, and those so marked."""
    strata = collections.defaultdict(list)
    for item in items:
        if (marker := item.get_closest_marker("one_in")) and item.get_closest_marker("full"):
            kind = str(item.callspec.params.get(marker.kwargs.get("of_each")))
            strata[item.function, kind, marker.args[0]].append(item)
    taken = (one_in(step, own, lambda item: item.name) for (*_, step), own in strata.items())
    marked = {item for item in items if item.get_closest_marker("outside_the_sample")}
    return marked.union(*strata.values()).difference(*taken)


def outside_the_shard(items, shard):
    """A group stays whole, so that no two shares make its fixtures."""
    units = {item: group_of(item) or item.nodeid for item in items}
    taken = set(share(sorted(set(units.values())), shard))
    return {item for item in items if units[item] not in taken}


def leave_out(config, items, unwanted):
    config.hook.pytest_deselected(items=[item for item in items if item in unwanted])
    items[:] = [item for item in items if item not in unwanted]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    are_named = config.option.keyword or any("::" in argument for argument in config.args)
    if not are_named:
        leave_out(config, items, outside_the_sample(items))
    leave_out(config, items, outside_the_shard(items, config.option.shard))
    for item in items:
        if (group := group_of(item)) and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(group))
    # The longest groups start first, and single tests fill the gaps at the end.
    items.sort(key=lambda item: (not group_of(item), not (group_of(item) or "").startswith("lib")))
