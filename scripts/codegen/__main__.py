import sys
from pathlib import Path

from . import GENERATORS, all_outputs
from .outputs import leftovers, stale, write

root = Path(__file__).resolve().parents[2]
outputs = all_outputs(sys.argv[1:] or GENERATORS)
for name in [] if sys.argv[1:] else leftovers(root, outputs):
    (root / name).unlink()
    print(f"removed {name}")
for name in stale(root, outputs):
    write(root / name, outputs[name])
    print(f"wrote {name}")
