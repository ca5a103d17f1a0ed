"""Exports a PyTorch module as torch-dialect text, for `weft compile`.

    pip install torch iree-turbine safetensors
    python tools/torch/export.py my_model.py model.mlir [--parameters=weights.safetensors]

my_model.py defines `model`, a tuple of `example_inputs` and, optionally, `dynamic_shapes` as torch.export takes them:

    import torch, torchvision

    model = torchvision.models.resnet18(weights="DEFAULT").eval()
    example_inputs = (torch.randn(2, 3, 224, 224),)
    dynamic_shapes = ({0: torch.export.Dim("batch")},)

Make each dynamic dim 2 or more in the example, since torch.export takes 0 and 1 to be fixed.
"""

import argparse
import runpy
from functools import partial
from pathlib import Path

import torch
from iree.turbine import aot
from safetensors.torch import save_file


def export(
    model: torch.nn.Module,
    example_inputs: tuple[object, ...],
    output: Path,
    dynamic_shapes: object = None,
    parameters: Path | None = None,
) -> None:
    """With `parameters`, the weights go to that file, and the text refers to them by name in the scope `model`."""
    if parameters:
        aot.externalize_module_parameters(model, external_scope="model")
        # A tied weight has several names, of which the text uses one.
        marked = [(aot.ExternalTensorTrait.get(x), x) for x in [*model.parameters(), *model.buffers()]]
        save_file({mark.external_name: x.detach().contiguous() for mark, x in marked if mark}, parameters)
    trace = partial(aot.export, model, args=example_inputs, dynamic_shapes=dynamic_shapes, strict_export=False)
    with torch.no_grad():
        try:
            exported = trace(import_symbolic_shape_expressions=True)
        except NotImplementedError:
            # The exporter cannot write some sizes as formulas, such as a strided convolution's. Weft infers them.
            exported = trace()
    exported.save_mlir(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("script", help="the Python file that defines the model")
    parser.add_argument("output", type=Path, help="the .mlir file to write")
    parser.add_argument("--parameters", type=Path, help="keep the weights in this .safetensors file")
    options = parser.parse_args()
    defined = runpy.run_path(options.script)
    if missing := [name for name in ("model", "example_inputs") if name not in defined]:
        parser.error(f"{options.script} must define {' and '.join(missing)}")
    export(
        defined["model"], defined["example_inputs"], options.output, defined.get("dynamic_shapes"), options.parameters
    )


if __name__ == "__main__":
    main()
