"""The one place that writes the harness's arguments and reads its lines.

harness/main.c lists the arguments. The first word of a line says what it holds:

size, function, checksum, sweep, swept, pace
    What the checks found, for the driver to judge. `sweep` has a fingerprint of the result at each
    short length, which are the answers of the function that `swept` names, if any. `pace` has the
    time of one script of a slow operation.
postponed, call, cutting
    What further processes need: the big checksum is still due; the outputs of one script's calls,
    so that a new process can begin with any of them; and the length of the cut ciphertext that
    comes next.
doubt
    What is wrong unless known answers vouch for it, such as a key of which only a part is used.
output, responds
    For the operation `function`: what its first call has left in one argument; and that it has
    written something that varies with its inputs.
keys
    The keys that a brief check has made, which the driver gives to the pair's later jobs.
signed
    A signed message that this machine has made for another board; see `given.h`.
answer
    A fingerprint of the results at one timed point.
result
    A result for one of the primitive's vectors; see `vectors.h`.
chain, samples
    Raw ticks of the samples and their probes; see `measure.h`.
dropped, lost
    The counter failed during the samples at one point, or has failed for good.
counting, count
    An emulator's exact figure; see `count.h`.
wrong, crashed, timeout, skipped, error
    The implementation has a fault; or a model has no rule for it; or, with `error`, the harness
    cannot go on.
done
    The program has finished its job, so no output is missing.
"""
