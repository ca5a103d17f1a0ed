"""Writes the case folders that the conformance runner reads."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A line of a flag file, for results whose values are not defined.
SHAPES_ONLY = "# shapes only"

# The types that .npy cannot name, from their names in ml_dtypes to MLIR's. Each element takes at least a byte.
RAW_TYPES = {
    "bfloat16": "bf16",
    "float8_e4m3fn": "f8E4M3FN",
    "float8_e4m3fnuz": "f8E4M3FNUZ",
    "float8_e5m2": "f8E5M2",
    "float8_e5m2fnuz": "f8E5M2FNUZ",
    "float8_e8m0fnu": "f8E8M0FNU",
    "float6_e2m3fn": "f6E2M3FN",
    "float6_e3m2fn": "f6E3M2FN",
    "float4_e2m1fn": "f4E2M1FN",
    "int4": "i4",
    "uint4": "ui4",
    "int2": "i2",
    "uint2": "ui2",
}


@dataclass(frozen=True)
class Run:
    """One call of a case's model. An output of None is not compared."""

    inputs: Sequence[Array]
    outputs: Sequence[Array | None]
    flags: Sequence[str] = ()


def tolerance_flags(absolute: float, relative: float) -> list[str]:
    thresholds = [f"--expected_{name}_threshold={absolute}" for name in ("f16", "bf16", "f32", "f64")]
    return [*thresholds, f"--expected_rtol={relative}"]


def new_case(folder: Path) -> Path:
    """Makes the folder, in place of an earlier case of that name."""
    if any(folder.glob("model.*")):
        shutil.rmtree(folder)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_runs(folder: Path, runs: Sequence[Run]) -> None:
    for index, run in enumerate(runs):
        suffix = f"_{index}" if index else ""
        lines = [f"--input={write_value(folder, f'input{suffix}_{at}', x)}" for at, x in enumerate(run.inputs)]
        for at, output in enumerate(run.outputs):
            value = "(ignored)" if output is None else write_value(folder, f"output{suffix}_{at}", output)
            lines.append(f"--expected_output={value}")
        (folder / f"run_module_io_flags{suffix}.txt").write_text("\n".join([*lines, *run.flags, ""]))


def write_value(folder: Path, stem: str, array: Array) -> str:
    """Writes a tensor, and returns how a flag names it."""
    raw_type = RAW_TYPES.get(array.dtype.name)
    if raw_type is None:
        np.save(folder / f"{stem}.npy", array.copy(order="C"), allow_pickle=False)
        return f"@{stem}.npy"
    (folder / f"{stem}.bin").write_bytes(array.tobytes())
    return f"{'x'.join([*map(str, array.shape), raw_type])}=@{stem}.bin"
