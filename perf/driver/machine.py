"""The machine that the figures belong to."""
import os
import platform

from .bench import Bench


def describe_machine(bench: Bench) -> dict[str, str]:
    lines = bench.run(["env", "LC_ALL=C", "lscpu"]).output.splitlines()
    processor = {key.strip(): value.strip()
                 for key, _, value in (line.partition(":") for line in lines)}
    vectors = [name for name in ("avx2", "avx512f") if name in processor.get("Flags", "").split()]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return {"processor": processor.get("Model name", platform.machine()),
            "cores": str(len(os.sched_getaffinity(0))),
            "vectors": " ".join(vectors) or "no AVX2",
            "L3 cache": processor.get("L3 cache", processor.get("L3", "unknown")),
            "memory": f"{memory / 2**30:.1f} GiB",
            "system": f"{platform.system()} {platform.release()}",
            "load at the start": f"{os.getloadavg()[0]:.2f}",
            "Sluice": bench.run([bench.sluice, "--version"]).output.splitlines()[0],
            "baseline": bench.baseline.name,
            **{name: value for name, value in os.environ.items() if name.startswith("OMP_")}}
