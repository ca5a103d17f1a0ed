"""Serves a framework to the fuzzer: a line of JSON with a program and its inputs, and one back with the results."""

import base64
import json
import sys
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

DTYPES: dict[str, np.dtype[Any]] = {
    "i1": np.dtype(np.bool_),
    "bf16": np.dtype(ml_dtypes.bfloat16),
    "f8E4M3FN": np.dtype(ml_dtypes.float8_e4m3fn),
    "f8E5M2": np.dtype(ml_dtypes.float8_e5m2),
    "complex<f32>": np.dtype(np.complex64),
    "complex<f64>": np.dtype(np.complex128),
    **{f"f{width}": np.dtype(f"float{width}") for width in (16, 32, 64)},
    **{f"{sign}i{width}": np.dtype(f"{sign}int{width}") for sign in ("", "u") for width in (8, 16, 32, 64)},
}
TYPE_NAMES = {dtype: name for name, dtype in DTYPES.items()}


def decode(tensor: dict[str, Any]) -> Array:
    data = base64.b64decode(tensor["base64"])
    return np.frombuffer(data, DTYPES[tensor["type"]]).reshape(tensor["shape"]).copy()


def encode(array: Array) -> dict[str, Any]:
    return {"type": TYPE_NAMES[array.dtype], "shape": array.shape, "base64": base64.b64encode(array.tobytes()).decode()}


def serve(run: Callable[[Any, list[Array]], list[Array]]) -> None:
    print("ready", flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        answer: dict[str, Any]
        try:
            results = run(request["program"], [decode(tensor) for tensor in request["inputs"]])
            answer = {"results": [encode(result) for result in results]}
        except Exception as error:  # Frameworks refuse with errors of every class.
            answer = {"refusal": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer), flush=True)
