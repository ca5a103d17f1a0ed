"""Runs StableHLO text on XLA's CPU backend, for the fuzzer."""

import os
from functools import lru_cache
from typing import Any

import numpy as np

from tools.fuzz.programs.python_peer import Array, serve

# Without these XLA skips conversions to narrower floats, and lets a NaN lose in max and min.
os.environ["XLA_FLAGS"] = (
    "--xla_allow_excess_precision=false --xla_cpu_enable_fast_min_max=false --xla_backend_optimization_level=0"
)
os.environ["JAX_PLATFORMS"] = "cpu"
os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"

import jax  # noqa: E402
from jax._src.interpreters import mlir  # noqa: E402
from jax._src.lib import xla_client  # noqa: E402
from jax.extend import backend  # noqa: E402

jax.config.update("jax_enable_x64", True)
CLIENT = backend.get_backend("cpu")


@lru_cache(maxsize=1)
def compiled(text: str) -> Any:
    with mlir.make_ir_context():
        module = mlir.refine_polymorphic_shapes(mlir.ir.Module.parse(text))
        return CLIENT.compile_and_load(module, xla_client.DeviceList((CLIENT.local_devices()[0],)), xla_client.CompileOptions())


def run(text: str, inputs: list[Array]) -> list[Array]:
    return [np.asarray(result) for result in compiled(text).execute([jax.device_put(each) for each in inputs])]


if __name__ == "__main__":
    serve(run)
