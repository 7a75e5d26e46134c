from .operation import CFunction, Function, Operation, Point
from .vector_forms import MESSAGE, Field, VectorForm

OPERATION = Operation(
    name="crypto_xof",
    c_functions=(CFunction("", "unsigned char *, long long, const unsigned char *, long long"),),
    sizes=(),
    switches=("NOOVERLAP",),
    functions=(Function("hash", second_length="output", is_plain=True, other_length=32),),
    score=(Point("hash", 1536),),
    by_default=False,
    vector_form=VectorForm((MESSAGE,), (Field("Output MD Squeezed"),), any_length=True),
)
