from .operation import CFunction, Operation, Point

OPERATION = Operation(
    name="crypto_verify",
    c_functions=(CFunction("", "const unsigned char *, const unsigned char *"),),
    sizes=("BYTES",),
    score=(Point("verify", 0),),
    without_message=("verify",),
    by_default=False,
    is_self_evident=True,
)
