"""Edits results as someone with h5py would."""
import contextlib

import h5py

from recipes import RECIPES


@contextlib.contextmanager
def editing(path, reseal=True):
    """With `reseal`, the digests are recomputed afterwards."""
    with h5py.File(path, "r+") as result:
        yield result
        if reseal:
            for name in filter(result.__contains__, RECIPES["PATHS"]):
                result[name].attrs["sha256"] = RECIPES["dataset_sha256"](result[name])
            result.attrs["result_sha256"] = RECIPES["result_sha256"](result)


def replace(result, name, values):
    """A dataset of another length."""
    dtype = result[name].dtype
    del result[name]
    result.create_dataset(name, data=values, dtype=dtype)
