"""Runs StableHLO text on XLA's CPU backend, for the fuzzer."""

import os
from collections.abc import Callable
from functools import lru_cache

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
from jax.extend import backend  # noqa: E402
from jaxlib import xla_client  # noqa: E402
from jaxlib.mlir import ir  # noqa: E402

jax.config.update("jax_enable_x64", True)
CLIENT = backend.get_backend("cpu")


@lru_cache(maxsize=1)
def compiled(text: str) -> Callable[[list[jax.Array]], list[jax.Array]]:
    devices = xla_client.DeviceList((CLIENT.local_devices()[0],))
    with mlir.make_ir_context():
        module = mlir.refine_polymorphic_shapes(ir.Module.parse(text))
        executable = CLIENT.compile_and_load(module, devices, xla_client.CompileOptions())
    return lambda inputs: list(executable.execute(inputs))


def run(text: str, inputs: list[Array]) -> list[Array]:
    return [np.asarray(result) for result in compiled(text)([jax.device_put(each) for each in inputs])]


if __name__ == "__main__":
    serve(run)
