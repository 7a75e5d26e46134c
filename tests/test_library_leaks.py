"""The library as CMake cross-builds it runs in constant time on the emulated boards."""

import pytest

from followed_library import ALL, BOARDS, FIRST, Followed, build_for, link_for
from sampling import TAKES_ALL, one_in
from test_library_safety import HASHES, families_of

pytestmark = pytest.mark.full

ON_SHA256 = "slhdsasha2128f", "lmssha256h5w8"
ON_SHAKE = "slhdsashake128f", "lmsshake256h5w4"
# The numbers of jobs in signing_calls.h, as bits.
KEY_FILES, STREAMED_SIGNATURE, LMS = 1, 2, 1


def follow_all(project, board, with_clang, selection, choose):
    """`choose` gives a family's jobs and back ends."""
    library = build_for(BOARDS[board], project, *selection, with_clang=with_clang)
    program = Followed(BOARDS[board], link_for(BOARDS[board], library))
    for family in sorted(families_of(library)):
        jobs, faults = program.follow(family, *choose(family))
        assert jobs and not faults, (jobs, faults)
    _, (fault,) = program.follow("planted")
    assert " in leak, called from " in fault


@pytest.mark.one_in(2 * len(BOARDS))
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("board", BOARDS)
def test_no_call_leaks_a_secret(project, board, compiler):
    """All jobs of the signers take up to ten minutes for a board."""

    def choose(family):
        if TAKES_ALL or not family.startswith(("slhdsa", "stateful")):
            return ALL, ALL
        return (KEY_FILES | STREAMED_SIGNATURE if "slhdsa" in family else LMS), FIRST

    selection = *one_in(5, HASHES), *ON_SHA256, *ON_SHAKE * TAKES_ALL
    follow_all(project, board, compiler == "clang", selection, choose)


def test_clang_makes_no_branch_of_base64_for_a_cortex_m0(project):
    """It turns a range of digits into a comparison if it can. It must also need no atomics."""
    follow_all(project, "m0", True, ON_SHA256[:1], lambda _: (KEY_FILES, ALL))
