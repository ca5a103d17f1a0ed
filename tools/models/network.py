"""A network with inputs to try it on, and the forms in which it is written as a case."""

import json
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download

from tools.conformance.case_folder import Array, Run, tolerance_flags, write_runs

TOLERANCE = 1e-3

# For each input or output, the names of its dynamic dims by axis.
Signature = dict[str, dict[int, str]]


@dataclass(frozen=True)
class Decoding:
    """How to decode greedily from the first run's inputs. decode.ts describes the fields."""

    roles: list[str | int]
    tokens: list[int]
    encoder: str | None = None


@dataclass(frozen=True)
class Network:
    module: torch.nn.Module
    inputs: Signature
    outputs: Signature
    # The last is traced, so each of its dynamic dims is 2 or more.
    examples: Sequence[tuple[torch.Tensor, ...]]
    weights: str
    decoding: Decoding | None = None

    def dynamic_shapes(self) -> torch.export.ShapesCollection:
        shapes = torch.export.ShapesCollection()
        for tensor, axes in zip(self.examples[-1], self.inputs.values(), strict=True):
            shapes[tensor] = dict.fromkeys(axes, torch.export.Dim.DYNAMIC)
        return shapes


# Writes a network's model file into a folder.
Form = Callable[[Network, Path], None]


def traced_onnx(network: Network, folder: Path) -> None:
    """The TorchScript exporter, which made most of the files on model hubs."""
    torch.onnx.export(
        network.module,
        network.examples[-1],
        folder / "model.onnx",
        input_names=list(network.inputs),
        output_names=list(network.outputs),
        dynamic_axes=network.inputs | network.outputs,
        opset_version=17,
        dynamo=False,
    )


def exported_onnx(network: Network, folder: Path) -> None:
    """PyTorch's default exporter, which keeps the weights as external data."""
    program = torch.onnx.export(
        network.module,
        network.examples[-1],
        input_names=list(network.inputs),
        output_names=list(network.outputs),
        dynamic_shapes=network.dynamic_shapes(),
        verbose=False,
    )
    program.save(folder / "model.onnx", external_data=True)


def hub_onnx(repository: str, file: str) -> Form:
    def fetch(_: Network, folder: Path) -> None:
        shutil.copyfile(hf_hub_download(repository, file), folder / "model.onnx")

    return fetch


def turbine(network: Network, folder: Path) -> None:
    """The script for users, with the weights in a .safetensors file."""
    from tools.torch.export import export

    parameters = folder / "parameters.safetensors"
    export(network.module, network.examples[-1], folder / "model.mlir", network.dynamic_shapes(), parameters)


def torch_mlir(network: Network, folder: Path) -> None:
    """torch-mlir's exporter, which decomposes more, and keeps the weights in the text."""
    from torch_mlir import fx

    module = fx.export_and_import(
        network.module,
        *network.examples[-1],
        dynamic_shapes=network.dynamic_shapes(),
        import_symbolic_shape_expressions=True,
        experimental_support_mutation=True,
    )
    (folder / "model.mlir").write_text(str(module))


def cosine(actual: Array, expected: Array) -> float:
    return float(np.vdot(actual, expected) / np.linalg.norm(actual) / np.linalg.norm(expected))


def write_expectations(network: Network, folder: Path, least_cosine: float | None, peer_relative: float) -> str:
    """Records PyTorch's results, and checks that onnxruntime gives them too if the model is an .onnx file."""
    flags = [f"# cosine similarity: {least_cosine}"] if least_cosine else tolerance_flags(TOLERANCE, 0)
    inputs = [[tensor.numpy() for tensor in example] for example in network.examples]
    outputs = [[tensor.numpy() for tensor in network.module(*example)] for example in network.examples]
    write_runs(folder, [Run(*run, flags) for run in zip(inputs, outputs, strict=True)])
    if network.decoding:
        (folder / "decoding.json").write_text(json.dumps(asdict(network.decoding)))
    if not (folder / "model.onnx").exists():
        return network.weights

    session = onnxruntime.InferenceSession(folder / "model.onnx")
    actual = [result for run in inputs for result in session.run(None, dict(zip(network.inputs, run, strict=True)))]
    pairs = list(zip(actual, [result for run in outputs for result in run], strict=True))
    if least_cosine:
        similarity = min(cosine(*pair) for pair in pairs)
        agrees, measure = similarity >= least_cosine, f"a cosine similarity of {similarity:.4f}"
    else:
        error = np.max([np.abs(got - wanted).max() for got, wanted in pairs])
        agrees = all(np.allclose(got, wanted, peer_relative, TOLERANCE) for got, wanted in pairs)
        measure = f"an error of {error:.1e}"
    if not agrees:
        raise ValueError(f"the file is not the model: onnxruntime has {measure}")
    return f"{network.weights}; onnxruntime has {measure}"
