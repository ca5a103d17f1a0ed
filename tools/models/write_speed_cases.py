"""Exports the models that the benchmark times, as case folders. Those that are there already are left alone.

python -m tools.models.write_speed_cases FOLDER [NAME...]
"""

import argparse
import sys
import warnings
from dataclasses import replace
from functools import partial
from pathlib import Path

import onnx
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from tools.models.decoders import language_model_without_cache
from tools.models.encoders import classifier
from tools.models.network import Network, traced_onnx
from tools.models.write_cases import MODELS, Model, write_model


def counted(model: Model, *shape: int) -> Model:
    """Also records the operations of the textbook products and convolutions, for inputs of this shape."""

    def form(network: Network, folder: Path) -> None:
        # The counter knows no fused attention on a CPU.
        with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
            network.module(*(tensor.new_ones(shape) for tensor in network.examples[0]))
        (folder / "flops.txt").write_text(f"{counter.get_total_flops()}\n")
        model.form(network, folder)

    return replace(model, form=form)


def with_integer_rows(model: Model) -> Model:
    """Lets MatMulNBits round its rows to 8 bits, which is onnxruntime's fastest setting on a CPU."""

    def form(network: Network, folder: Path) -> None:
        model.form(network, folder)
        file = onnx.load(folder / "model.onnx")
        for node in file.graph.node:
            if node.op_type == "MatMulNBits":
                node.attribute.append(onnx.helper.make_attribute("accuracy_level", 4))
        onnx.save(file, folder / "model.onnx")

    return replace(model, form=form, least_cosine=0.99)


IMAGE = (1, 3, 224, 224)

SPEED_MODELS = {
    "resnet18": counted(MODELS["resnet18"], *IMAGE),
    "resnet50": counted(replace(MODELS["resnet50"], form=traced_onnx), *IMAGE),
    "mobilenetv2": counted(MODELS["mobilenetv2"], *IMAGE),
    "minilm": counted(MODELS["minilm"], 1, 128),
    "vit-small": counted(Model(partial(classifier, "vit_small_patch16_224"), traced_onnx), *IMAGE),
    "distilgpt2": counted(Model(partial(language_model_without_cache, "distilbert/distilgpt2"), traced_onnx), 1, 32),
    **{name: MODELS[name] for name in ("minilm-int8", "smollm2-fused", "smollm2-q4")},
    "smollm2-q4-int8": with_integer_rows(MODELS["smollm2-q4"]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to write the cases")
    parser.add_argument("names", nargs="*", default=list(SPEED_MODELS), help=f"among {', '.join(SPEED_MODELS)}")
    options = parser.parse_args()
    warnings.simplefilter("ignore")

    for name in options.names:
        folder, unfinished = options.folder / name, options.folder / f"{name}.unfinished"
        if not folder.exists():
            print(f"{name}: {write_model(SPEED_MODELS[name], unfinished)}", file=sys.stderr)
            unfinished.rename(folder)


if __name__ == "__main__":
    main()
