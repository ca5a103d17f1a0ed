"""Runs the fuzzer's torch programs in eager PyTorch, one aten op at a time."""

import os
import re
import warnings
from typing import Any, TypeGuard

import numpy as np

from tools.fuzz.programs.python_peer import DTYPES, Array, decode, serve

os.environ["TORCH_CPP_LOG_LEVEL"] = "ERROR"
# A vector kernel computes the end of a row by other means, so equal elements could give unequal results.
os.environ["ATEN_CPU_CAPABILITY"] = "default"

import torch  # noqa: E402

Scope = dict[str, torch.Tensor]
# A block or a statement, as index.ts writes it.
Node = dict[str, Any]

TORCH_TYPES = {name: getattr(torch, dtype.name) for name, dtype in DTYPES.items()}
NUMPY_TYPES = {TORCH_TYPES[name]: dtype for name, dtype in DTYPES.items()}

# In a narrow float, PyTorch's CPU kernels round the steps within these too. Weft rounds once, so they run here in f32.
ROUNDED_WITHIN = re.compile(
    "attention|(batch|instance|group)_norm|loss|entropy|kl_div|similarity|upsample|col2im|addbmm|bag"
)


def is_narrow(value: object) -> TypeGuard[torch.Tensor]:
    return isinstance(value, torch.Tensor) and value.dtype in (torch.float16, torch.bfloat16)


def to_tensor(array: Array) -> torch.Tensor:
    tensor = torch.empty(array.shape, dtype=getattr(torch, array.dtype.name))
    if array.size > 0:
        tensor.view(-1).view(torch.uint8).copy_(torch.from_numpy(array.reshape(-1).view(np.uint8)))
    return tensor


def to_array(tensor: torch.Tensor) -> Array:
    flat = torch.empty(tensor.numel(), dtype=tensor.dtype).copy_(tensor.reshape(-1))
    data = np.asarray(flat.view(torch.uint8).numpy())
    return data.view(NUMPY_TYPES[tensor.dtype]).reshape(tuple(tensor.shape))


def call(op: str, args: list[Any]) -> object:
    namespace, name, overload, *_ = [*op.split("."), "default"]
    if name in ("view", "_unsafe_view", "view_as_complex") or name.endswith("_scatter"):
        # An exporter writes a view only where the strides allow it, and a scatter only where elements don't overlap.
        args[0] = args[0].clone(memory_format=torch.contiguous_format)
    function = getattr(getattr(getattr(torch.ops, namespace), name), overload)
    given = list(zip(function._schema.arguments, args, strict=True))
    keywords = {parameter.name: value for parameter, value in given if parameter.kwarg_only}
    return function(*(value for parameter, value in given if not parameter.kwarg_only), **keywords)


def results_of(op: str, args: list[Any]) -> list[torch.Tensor]:
    result = call(op, args)
    return list(result) if isinstance(result, list | tuple) else [result]


def evaluate(argument: object, operands: list[torch.Tensor]) -> object:
    match argument:
        case list():
            return [evaluate(item, operands) for item in argument]
        case {"operand": int(at)}:
            return operands[at]
        case {"float": str(text)}:
            return float(text)
        case {"int": str(text)}:
            return int(text)
        case {"dtype": str(name)}:
            return TORCH_TYPES[name]
        case {"formula": name, "args": list(args)}:
            return call(f"aten.{name}", [evaluate(item, operands) for item in args])
    return argument


def run_operation(statement: Node, scope: Scope) -> list[torch.Tensor]:
    operands = [scope[name] for name in statement["operands"]]
    args: list[Any] = [evaluate(argument, operands) for argument in statement["detail"]]
    regions = statement["regions"]
    if statement["op"] == "prim.If":
        return run_block(regions[0 if args[0] else 1], [], scope)
    if statement["op"] == "prim.Loop":
        count, goes_on, *carried = args
        for turn in range(count):
            if goes_on:
                results = run_block(regions[0], [torch.tensor(turn), *carried], scope)
                goes_on = len(results) == len(carried) or bool(results[0])
                carried = results[-len(carried) :]
        return carried
    if is_narrow(args[0]) and ROUNDED_WITHIN.search(statement["op"]):
        wide = results_of(statement["op"], [each.float() if is_narrow(each) else each for each in args])
        return [result.to(args[0].dtype) if result.is_floating_point() else result for result in wide]
    return results_of(statement["op"], args)


def run_block(block: Node, inputs: list[torch.Tensor], scope: Scope) -> list[torch.Tensor]:
    scope.update(zip(block["parameters"], inputs, strict=True))
    for statement in block["statements"]:
        results = run_operation(statement, scope) if "op" in statement else [to_tensor(decode(statement["tensor"]))]
        scope.update(zip(statement["results"], results, strict=True))
    return [scope[name] for name in block["results"]]


def run(program: Node, inputs: list[Array]) -> list[Array]:
    return [to_array(result) for result in run_block(program, [to_tensor(each) for each in inputs], {})]


if __name__ == "__main__":
    torch.set_num_threads(1)
    warnings.simplefilter("ignore")
    serve(run)
