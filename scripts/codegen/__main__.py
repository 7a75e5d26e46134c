from pathlib import Path

from . import all_outputs
from .outputs import leftovers, stale, write

root = Path(__file__).resolve().parents[2]
outputs = all_outputs()
for name in leftovers(root, outputs):
    (root / name).unlink()
    print(f"removed {name}")
for name in stale(root, outputs):
    write(root / name, outputs[name])
    print(f"wrote {name}")
