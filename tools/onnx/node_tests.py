"""Writes the node tests of the installed onnx package as case folders, each with its own tolerances.

python -m tools.onnx.node_tests FOLDER
"""

import argparse
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper
from onnx.backend.test.case.node import collect_testcases
from onnx.backend.test.case.test_case import TestCase

from tools.conformance.case_folder import Array, Run, new_case, tolerance_flags, write_runs

RANDOM_OPS = {"Bernoulli", "Multinomial", "RandomNormal", "RandomNormalLike", "RandomUniform", "RandomUniformLike"}

# ONNX's own runner allows bf16 results two ulps.
BF16_RELATIVE = 2**-6


def nodes_within(nodes: Sequence[onnx.NodeProto]) -> Iterator[onnx.NodeProto]:
    for node in nodes:
        yield node
        for attribute in node.attribute:
            for graph in [attribute.g, *attribute.graphs]:
                yield from nodes_within(graph.node)


def drops_at_random(test: TestCase, node: onnx.NodeProto) -> bool:
    """Whether this is a Dropout that is told to train, with a ratio above zero."""
    if node.op_type != "Dropout" or len(node.input) < 3:
        return False
    assert test.model and test.data_sets
    given = dict(zip((value.name for value in test.model.graph.input), test.data_sets[0][0], strict=False))
    return bool(given.get(node.input[2], False)) and bool(given.get(node.input[1], 0.5))


def reason_to_leave_out(test: TestCase) -> str | None:
    assert test.model
    graph = test.model.graph
    nodes = list(nodes_within(graph.node))
    ops = {node.op_type for node in nodes}
    types = [value.type for value in [*graph.input, *graph.output]]
    reasons = {
        "strings": any(type.tensor_type.elem_type == onnx.TensorProto.STRING for type in types),
        "optionals": any(type.HasField("optional_type") for type in types) or any("Optional" in op for op in ops),
        "sequences": any(type.HasField("sequence_type") for type in types)
        or any("Sequence" in op for op in ops - {"ReverseSequence"}),
        "images": "ImageDecoder" in ops,
        "training": any(node.domain == "ai.onnx.preview.training" for node in nodes),
        "random draws": bool(ops & RANDOM_OPS) or any(drops_at_random(test, node) for node in nodes),
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def to_array(value: Any) -> Array:  # noqa: ANN401
    return numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.asarray(value)


def write_test(test: TestCase, folder: Path) -> None:
    assert test.model and test.data_sets
    (new_case(folder) / "model.onnx").write_bytes(test.model.SerializeToString())
    runs = []
    for inputs, outputs in test.data_sets:
        expected = [to_array(output) for output in outputs]
        has_bf16 = any(output.dtype.name == "bfloat16" for output in expected)
        flags = tolerance_flags(test.atol, max(test.rtol, BF16_RELATIVE) if has_bf16 else test.rtol)
        runs.append(Run([to_array(value) for value in inputs], expected, flags))
    write_runs(folder, runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to write the cases")
    folder: Path = parser.parse_args().folder

    # Many tests overflow or divide by zero on purpose, as they compute their expectations.
    with warnings.catch_warnings(action="ignore"):
        tests = collect_testcases()
    left_out: Counter[str] = Counter()
    for test in tests:
        if reason := reason_to_leave_out(test):
            left_out[reason] += 1
        else:
            write_test(test, folder / test.name)
    print(f"wrote {len(tests) - left_out.total()} of the {len(tests)} node tests of onnx {onnx.__version__}")
    print("left out:", ", ".join(f"{count} on {reason}" for reason, count in left_out.most_common()))


if __name__ == "__main__":
    main()
