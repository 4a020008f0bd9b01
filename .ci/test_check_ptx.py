"""Each fault that check_ptx.py looks for must make it fail."""
import subprocess
import sys
from pathlib import Path

import pytest

CLEAN = """.target sm_90
.visible .entry sweep(
add.rn.f64 %fd1, %fd2, %fd3;
mad.lo.s32 %r1, %r2, %r3, %r4;
atom.global.or.b64 %rd1, [%rd2], %rd3;
{ .reg .b32 sluice_found; atom.cas.b32 sluice_found, [%rd2], %r1, %r2; mov.b32 %r3, sluice_found; }
"""
LOCK = """\tld.global.u64 %rd1, [_ZN6Kokkos4Impl25g_device_cuda_lock_arraysE+8];
\tatom.cas.b32 %r1, [%rd1], %r2, %r3;
"""


@pytest.mark.parametrize("text, complaint", [
    (CLEAN, ""),
    (CLEAN + LOCK, ""),
    (CLEAN + LOCK + "\tatom.cas.b32 %r1, [%rd2], %r2, %r3;\n", "line 9 has a compare-and-swap"),
    (CLEAN + "fma.rn.f64 %fd1, %fd2, %fd3, %fd4;\n", "line 7 has a fused multiply-add, in sweep"),
    (CLEAN + "atom.global.cas.b64 \t%rd1, [%rd2], %rd3, %rd4;\n", "a compare-and-swap loop"),
    (CLEAN + "atom.cas.relaxed.gpu.b32 %r1,[%rd2],%r3,%r4;\n", "a compare-and-swap loop"),
    (CLEAN.replace("sm_90", "sm_80"), "not for sm_90"),
    (".target sm_90\n", "no file has a sum of doubles")])
def test_verdict(tmp_path: Path, text: str, complaint: str) -> None:
    (tmp_path / "kernels.ptx").write_text(text)
    done = subprocess.run([sys.executable, Path(__file__).with_name("check_ptx.py"), tmp_path],
                          capture_output=True, text=True, check=False)
    assert done.returncode == (1 if complaint else 0)
    assert complaint in done.stdout
