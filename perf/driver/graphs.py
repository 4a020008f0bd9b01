"""Where the programs' graphs are."""
import argparse
import lzma
import shutil
from pathlib import Path


def find_graph(options: argparse.Namespace, name: str) -> Path | None:
    """The plain file if there is one, or else the packed one."""
    places = [options.unpacked / f"{name}.vfg"]
    if options.graphs:
        places = [options.graphs / f"{name}.vfg", *places,
                  options.graphs / "large" / f"{name}.vfg.xz"]
    return next((path for path in places if path.is_file()), None)


def unpack(packed: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{packed.stem}.partial"
    with lzma.open(packed) as source, partial.open("wb") as target:
        shutil.copyfileobj(source, target)
    return partial.replace(folder / packed.stem)
