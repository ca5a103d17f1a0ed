"""Exports a hub model to the folder layout that transformers.js reads, as the hub's own ONNX models are made.

Usage: python -m tools.transformers-js.export_model MODEL TASK FOLDER. It needs the requirements.txt beside it.
"""

import argparse
import tempfile
from pathlib import Path

import onnx
from onnxruntime.quantization import QuantType, quantize_dynamic
from optimum.exporters.onnx import main_export


def quantise(source: Path, destination: Path) -> None:
    """Writes the file that transformers.js calls q8: 8-bit weights, and activations quantised while running."""
    model = onnx.load(source)
    # Older onnxruntimes have ConvInteger only for unsigned weights, so the hub's convolutional models have those.
    has_convolutions = any(node.op_type == "Conv" for node in model.graph.node)
    quantize_dynamic(
        model,
        destination,
        weight_type=QuantType.QUInt8 if has_convolutions else QuantType.QInt8,
        extra_options={"EnableSubgraph": True, "MatMulConstBOnly": True},
    )


def export(model: str, task: str, folder: Path) -> None:
    """The folder appears only once it is whole, so an export that is cut short is not mistaken for a model."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "model"
        main_export(model, output=draft, task=task, dtype="fp32", do_validation=False)
        graphs = draft / "onnx"
        graphs.mkdir()
        for file in list(draft.glob("model.onnx*")):
            file.rename(graphs / file.name)
        quantise(graphs / "model.onnx", graphs / "model_quantized.onnx")
        draft.rename(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="the model's name on the hub")
    parser.add_argument("task", help="optimum's name for the task")
    parser.add_argument("folder", type=Path, help="where to write; it must not exist yet")
    arguments = parser.parse_args()
    if arguments.folder.exists():
        parser.error(f"{arguments.folder} exists already")
    export(arguments.model, arguments.task, arguments.folder)


if __name__ == "__main__":
    main()
