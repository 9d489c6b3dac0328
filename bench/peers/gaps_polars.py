"""The fastest data-frame recipe found for "how many of 1..N are missing from FILE"."""

import sys

import numpy as np
import polars as pl

path, n = sys.argv[1], int(sys.argv[2])
seen = np.zeros(n + 1, dtype=bool)
seen[pl.read_csv(path, has_header=False, schema={"x": pl.UInt32})["x"].to_numpy()] = True
print(len(np.flatnonzero(~seen[1:])))
