"""Writes samples from PyTorch's OpInfo database as case folders in the torch dialect, with PyTorch's own results.

    python -m tools.torch.opinfo_tests FOLDER                                  # each Core ATen operator, alone
    python -m tools.torch.opinfo_tests FOLDER --exporter=turbine --samples=3   # each OpInfo, as that exporter emits it

Cases are named OPERATOR__N. Samples that cannot be exported are listed in FOLDER/not-exported.txt. Where results are
random or uninitialised, only their types and shapes are compared.
"""

import argparse
import logging
import operator
import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import ml_dtypes
import torch
from torch._subclasses import FakeTensorMode
from torch.export.graph_signature import OutputKind
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode

from tools.conformance.case_folder import SHAPES_ONLY, Array, Run, new_case, write_runs
from tools.torch.samples import Call, Operator, core_calls, operator_name, opinfo_calls, tensors_in

# The module's text, and the positions of the arguments whose new values it returns before its results.
Export = tuple[str, list[int]]

FAKE_TENSORS = FakeTensorMode()


class CallModule(torch.nn.Module):  # type: ignore[misc]
    """A call as a function from its tensors to a flat tuple of tensors."""

    def __init__(self, call: Call) -> None:
        super().__init__()
        self.call = call

    def forward(self, *tensors: torch.Tensor) -> tuple[torch.Tensor, ...]:
        args, kwargs = self.call.substitute(tensors)
        result = self.call.function(*args, **kwargs)
        for kinds, dtype in [
            ((bool, torch.SymBool), torch.bool),
            ((int, torch.SymInt), torch.int64),
            ((float, torch.SymFloat), torch.float64),
        ]:
            if isinstance(result, kinds):
                return (torch.scalar_tensor(result, dtype=dtype),)
        return tuple(tensors_in(result))


class RandomnessDetector(TorchDispatchMode):  # type: ignore[misc]
    drew = False

    def __torch_dispatch__(
        self, function: Operator, types: object, args: tuple[Any, ...] = (), kwargs: dict[str, Any] | None = None
    ) -> object:
        state = torch.get_rng_state() if torch.Tag.nondeterministic_seeded in function.tags else None
        result = function(*args, **(kwargs or {}))
        self.drew |= state is not None and not torch.equal(state, torch.get_rng_state())
        return result


def dynamic_shapes(call: Call, dynamic: bool) -> object:
    """Every dim that tracing does not fix, or none."""
    shapes = tuple(dict.fromkeys(range(x.dim()), torch.export.Dim.AUTO) for x in call.tensors)
    return (shapes,) if dynamic and shapes else None


def through_torch_mlir(call: Call, dynamic: bool = False, decompositions: dict[Operator, Any] | None = None) -> Export:
    from torch_mlir import fx

    program = torch.export.export(CallModule(call), tuple(call.tensors), dynamic_shapes=dynamic_shapes(call, dynamic))
    program = program.run_decompositions(fx.get_decomposition_table() if decompositions is None else decompositions)
    signature = program.graph_signature
    mutated = [spec.target for spec in signature.output_specs if spec.kind == OutputKind.USER_INPUT_MUTATION]
    text = str(fx.export_and_import(program, decomposition_table={}, import_symbolic_shape_expressions=dynamic))
    return text, [signature.user_inputs.index(name) for name in mutated]


def through_turbine(call: Call, dynamic: bool) -> Export:
    from iree.turbine import aot

    shapes = dynamic_shapes(call, dynamic)
    settings = {"dynamic_shapes": shapes, "import_symbolic_shape_expressions": dynamic, "strict_export": False}
    return str(aot.export(CallModule(call), args=tuple(call.tensors), **settings).mlir_module), []


def as_one_operator(call: Call) -> Export:
    """Builds the graph that torch.export would, in a fraction of the time, unless tracing has something to add."""
    from torch_mlir import fx

    function: Operator = call.function
    depends_on_data = {torch.Tag.dynamic_output_shape, torch.Tag.data_dependent_output} & set(function.tags)
    if depends_on_data or function._schema.is_mutable or function == torch.ops.aten.as_strided.default:
        return through_torch_mlir(call, decompositions={})

    def holding(node: torch.fx.Node, value: object) -> torch.fx.Node:
        node.meta["val"] = pytree.tree_map_only(torch.Tensor, FAKE_TENSORS.from_tensor, value)
        return node

    graph = torch.fx.Graph()
    inputs = [holding(graph.placeholder(f"x{at}"), tensor) for at, tensor in enumerate(call.tensors)]
    result = function(*call.args, **call.kwargs)
    outputs = [holding(graph.call_function(function, *call.substitute(inputs)), result)]
    if not isinstance(result, torch.Tensor):
        items = [(at, item) for at, item in enumerate(result) if item is not None]
        outputs = [holding(graph.call_function(operator.getitem, (outputs[0], at)), item) for at, item in items]
    graph.output(tuple(outputs))
    return str(fx.stateless_fx_import(torch.fx.GraphModule({}, graph))), []


def to_array(tensor: torch.Tensor) -> Array:
    if tensor.dtype == torch.bfloat16:
        return to_array(tensor.float()).astype(ml_dtypes.bfloat16)
    array: Array = tensor.numpy(force=True)
    return array


def write_call(folder: Path, call: Call, export: Callable[[Call], Export]) -> None:
    after = call.copy().tensors
    with RandomnessDetector() as randomness:
        results = CallModule(call)(*after)
    if not results:
        raise ValueError("the call returns no tensor")
    text, mutated = export(call.copy())
    is_undefined = randomness.drew or re.search(r"empty|^resize", folder.name)
    outputs = [*(after[at] for at in mutated), *results]
    run = Run([*map(to_array, call.tensors)], [*map(to_array, outputs)], [SHAPES_ONLY] if is_undefined else [])
    comment = " ".join(f"// From OpInfo {call.origin}: {call.describe()}".split())
    (new_case(folder) / "model.mlir").write_text(f"{comment}\n{text}")
    write_runs(folder, [run])


def groups_of_calls(options: argparse.Namespace) -> Iterator[tuple[str, list[Call]]]:
    dtype = options.dtype and getattr(torch, options.dtype)
    if options.exporter:
        yield from ((calls[0].origin, calls) for calls in opinfo_calls(options.samples, dtype, options.filter) if calls)
        return
    core = {operator_name(each): calls for each, calls in core_calls(options.samples, dtype).items()}
    missed = [name for name, calls in core.items() if not calls]
    print(f"no OpInfo reaches {len(missed)} of the {len(core)} core operators: {', '.join(missed)}")
    yield from ((name, calls) for name, calls in core.items() if calls and options.filter(name))


def main() -> None:
    exporters: dict[str, Callable[..., Export]] = {"torch-mlir": through_torch_mlir, "turbine": through_turbine}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to write the cases")
    parser.add_argument("--samples", type=int, default=20, help="the most cases for one operator")
    parser.add_argument("--dtype", help="such as int32; by default float32, or else a type that the operator takes")
    parser.add_argument("--filter", type=lambda text: re.compile(text).search, default="", help="a pattern for names")
    parser.add_argument("--exporter", choices=exporters, help="export every OpInfo through torch.export and this")
    parser.add_argument("--dynamic", action="store_true", help="with --exporter, make dims dynamic where they can be")
    options = parser.parse_args()
    if options.dynamic and not options.exporter:
        parser.error("--dynamic needs --exporter")
    export = partial(exporters[options.exporter], dynamic=options.dynamic) if options.exporter else as_one_operator
    warnings.simplefilter("ignore")
    logging.disable()

    written, refusals = 0, []
    options.folder.mkdir(parents=True, exist_ok=True)
    for name, calls in groups_of_calls(options):
        for index, call in enumerate(calls):
            try:
                write_call(options.folder / f"{name}__{index}", call, export)
                written += 1
            except Exception as error:
                refusals.append(f"{name}__{index}: {type(error).__name__}: {' '.join(str(error).split())[:160]}\n")
    (options.folder / "not-exported.txt").write_text("".join(refusals))
    print(f"wrote {written} cases; {len(refusals)} samples could not be exported (see not-exported.txt)")


if __name__ == "__main__":
    main()
