"""Fetches or exports well-known models as case folders, with PyTorch's results at two sizes.

python -m tools.models.write_cases FOLDER [--filter=PATTERN]
"""

import argparse
import re
import sys
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch

from tools.conformance.case_folder import new_case
from tools.models.decoders import language_model, whisper_decoder
from tools.models.encoders import classifier, dinov2, minilm, whisper_encoder
from tools.models.fused_llama import fused_onnx
from tools.models.network import (
    Form,
    Network,
    exported_onnx,
    hub_onnx,
    torch_mlir,
    traced_onnx,
    turbine,
    write_expectations,
)


@dataclass(frozen=True)
class Model:
    network: Callable[[], Network]
    form: Form
    # For a quantised file, which cannot be within the tolerance of the float model.
    least_cosine: float | None = None
    # A share of each expected value, which onnxruntime alone is allowed on top of the absolute tolerance.
    peer_relative: float = 0


MINILM_FILES = "Xenova/all-MiniLM-L6-v2"

resnet18 = partial(classifier, "resnet18.a1_in1k")
distilgpt2 = partial(language_model, "distilbert/distilgpt2")
smollm2 = partial(language_model, "HuggingFaceTB/SmolLM2-135M-Instruct")

MODELS = {
    "minilm": Model(minilm, hub_onnx(MINILM_FILES, "onnx/model.onnx")),
    # Quantisation leaves the results for padding, which nobody reads, far from the float model's.
    "minilm-int8": Model(partial(minilm, padded=False), hub_onnx(MINILM_FILES, "onnx/model_quantized.onnx"), 0.98),
    "resnet18": Model(resnet18, traced_onnx),
    "resnet50": Model(partial(classifier, "resnet50.a1_in1k"), exported_onnx),
    "mobilenetv2": Model(partial(classifier, "mobilenetv2_100.ra_in1k"), traced_onnx),
    "dinov2-small": Model(dinov2, traced_onnx),
    "distilgpt2": Model(distilgpt2, traced_onnx),
    # It amplifies rounding: onnxruntime and PyTorch differ by 1.1e-3, at a value of 6.
    "whisper-tiny-encoder": Model(whisper_encoder, traced_onnx, peer_relative=1e-3),
    "whisper-tiny-decoder": Model(whisper_decoder, exported_onnx),
    "smollm2": Model(smollm2, exported_onnx),
    # onnxruntime's fused attention takes only one new token a row when a batch has a past.
    "smollm2-fused": Model(partial(smollm2, new_tokens=1), fused_onnx),
    "smollm2-q4": Model(partial(smollm2, new_tokens=1, in_4_bits=True), fused_onnx),
    "torch-minilm": Model(minilm, turbine),
    "torch-resnet18": Model(resnet18, torch_mlir),
    "torch-distilgpt2": Model(distilgpt2, turbine),
}


def write_model(model: Model, folder: Path) -> str:
    torch.manual_seed(0)
    with torch.no_grad():
        network = model.network()
        model.form(network, new_case(folder))
        return write_expectations(network, folder, model.least_cosine, model.peer_relative)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to write the cases")
    parser.add_argument("--filter", type=re.compile, default="", help=f"chooses among {', '.join(MODELS)}")
    options = parser.parse_args()
    warnings.simplefilter("ignore")

    failed = []
    for name in filter(options.filter.search, MODELS):
        try:
            print(f"{name}: {write_model(MODELS[name], options.folder / name)}", flush=True)
        except Exception:
            traceback.print_exc()
            failed.append(name)
    if failed:
        sys.exit(f"could not write {', '.join(failed)}")


if __name__ == "__main__":
    main()
