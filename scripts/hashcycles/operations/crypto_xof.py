from .operation import CFunction, Operation, Point

OPERATION = Operation(
    name="crypto_xof",
    c_functions=(CFunction("", "unsigned char *, long long, const unsigned char *, long long"),),
    sizes=(),
    switches=("NOOVERLAP",),
    score=(Point("hash", 1536),),
    by_default=False,
)
