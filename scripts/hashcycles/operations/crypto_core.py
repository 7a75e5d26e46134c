from .operation import CFunction, Operation, Point

OPERATION = Operation(
    name="crypto_core",
    c_functions=(CFunction("", ", ".join(["unsigned char *", *["const unsigned char *"] * 3])),),
    sizes=("OUTPUTBYTES", "INPUTBYTES", "KEYBYTES", "CONSTBYTES"),
    score=(Point("core", 0),),
    without_message=("core",),
    by_default=False,
)
