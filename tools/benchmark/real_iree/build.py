"""Compiles an .onnx file with IREE at each of several settings, and prints the path of the module that runs fastest.

The modules are kept in a folder beside the file. The choice is not: one made on a busy machine would last.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

import numpy as np
import onnx

from tools.benchmark.real_iree.session import STACK_BYTES, Array, Session, configure

COMMON = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
    f"--iree-llvmcpu-stack-allocation-limit={STACK_BYTES}",
]
TILED = ["--iree-opt-data-tiling", "--iree-llvmcpu-enable-ukernels=all"]
EARLY = [*TILED, "--iree-opt-experimental-early-data-tiling"]
IM2COL = "--iree-global-opt-use-im2col-for-convs"
CHANNELS_LAST = (
    "--iree-preprocessing-pass-pipeline=builtin.module(util.func(iree-preprocessing-convert-conv-to-channels-last))"
)
TILED_OPS = "--iree-dispatch-creation-experimental-set-data-tiling-ops"

SETTINGS = {"plain": [], "tiled": TILED, "tiled-early": EARLY}
CONVOLUTION_SETTINGS = {
    "channels-last": [CHANNELS_LAST],
    "tiled-channels-last": [*TILED, CHANNELS_LAST],
    "tiled-early-channels-last": [*EARLY, CHANNELS_LAST],
    "tiled-im2col": [*TILED, IM2COL],
    "tiled-early-im2col": [*EARLY, IM2COL],
    "tiled-early-channels-last-im2col": [*EARLY, CHANNELS_LAST, IM2COL],
    "tiled-early-convolutions": [*EARLY, f"{TILED_OPS}=matmul", f"{TILED_OPS}=convolution"],
}

# The oldest that IREE's importer supports in full.
OPSET = 17

# Each module's best time counts. After each heat, those that take so many times as long as the leader drop out.
HEATS = [10, 2, 2, 1.5, 1.5, 1.3, 1.3, 1.2, 1.2, 1.1, 1.1, 1]


def run_tool(name: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    tool = Path(sys.executable).with_name(name)
    return subprocess.run(["nice", tool, *arguments], capture_output=True, text=True)


def write_static(source: Path, dims: Mapping[str, int], path: Path) -> onnx.ModelProto:
    """Fixes the dims, and folds the arithmetic on shapes, through which IREE would not see that every size is known."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    model = onnx.load(source)
    for value in [*model.graph.input, *model.graph.output]:
        for dim in value.type.tensor_type.shape.dim:
            if dim.dim_param in dims:
                dim.dim_value = dims[dim.dim_param]
    del model.graph.value_info[:]
    onnxruntime.InferenceSession(model.SerializeToString(), options)
    return onnx.load(path)


def example_of(value: onnx.ValueInfoProto) -> Array:
    tensor = value.type.tensor_type
    return np.ones([dim.dim_value for dim in tensor.shape.dim], onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))


def compile_all(source: Path, dims: Mapping[str, int], folder: Path) -> None:
    """A setting at which the model does not compile leaves its errors instead of a module."""
    with tempfile.TemporaryDirectory() as scratch:
        static, text = Path(scratch, "static.onnx"), Path(scratch, "model.mlir")
        model = write_static(source, dims, static)
        upgrade = ["--opset-version", str(OPSET)] if model.opset_import[0].version < OPSET else []
        if (imported := run_tool("iree-import-onnx", static, *upgrade, "-o", text)).returncode != 0:
            sys.exit(imported.stderr)
        has_convolutions = any(node.op_type == "Conv" for node in model.graph.node)
        folder.mkdir(exist_ok=True)
        for name, flags in (SETTINGS | CONVOLUTION_SETTINGS if has_convolutions else SETTINGS).items():
            print(f"iree-compile: {source.parent.name}, {name}", file=sys.stderr)
            module = folder / f"{name}.vmfb"
            if (compiled := run_tool("iree-compile", text, *COMMON, *flags, "-o", module)).returncode != 0:
                module.unlink(missing_ok=True)
                module.with_suffix(".log").write_text(compiled.stderr[:10_000])
        np.savez(folder / "inputs.npz", *map(example_of, model.graph.input))


def fastest(modules: Sequence[Path], inputs: Sequence[Array], threads: int) -> Path:
    config = configure(threads)
    sessions = {module: Session(module, config) for module in modules}
    times = dict.fromkeys(modules, float("inf"))
    for margin in HEATS:
        times = {module: min(time, sessions[module].time(inputs, 0, 1)) for module, time in times.items()}
        times = {module: time for module, time in times.items() if time <= margin * min(times.values())}
        if len(times) == 1:
            break
    return next(iter(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("threads", type=int)
    parser.add_argument("dims", nargs="*", metavar="NAME=SIZE")
    options = parser.parse_args()
    dims = {name: int(size) for name, size in (dim.split("=") for dim in options.dims)}

    folder = options.model.with_name("-".join(["iree", version("iree-base-compiler"), *map(str, dims.values())]))
    inputs = folder / "inputs.npz"
    if not inputs.exists():
        compile_all(options.model, dims, folder)
    if not (modules := sorted(folder.glob("*.vmfb"))):
        sys.exit(f"IREE compiles the model at no setting; its errors are in {folder}")
    print(fastest(modules, list(np.load(inputs).values()), options.threads), flush=True)
    # IREE's bindings can crash as the interpreter takes them apart.
    os._exit(0)


if __name__ == "__main__":
    main()
