"""IREE as a contestant. It answers each line of JSON, a request of ../contestants/protocol.ts, with one of its own."""

import base64
import json
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from tools.benchmark.real_iree.session import Array, Session, configure

TYPES = {"f32": np.float32, "i64": np.int64}


def from_json(tensor: dict[str, Any]) -> Array:
    return np.frombuffer(base64.b64decode(tensor["data"]), TYPES[tensor["type"]]).reshape(tensor["shape"])


def to_json(array: Array) -> dict[str, Any]:
    return {"type": "f32", "shape": array.shape, "data": base64.b64encode(array.tobytes()).decode()}


def main() -> None:
    for line in sys.stdin:
        answer: object = None
        match json.loads(line):
            case {"method": "load", "argument": job}:
                session = Session(Path(job["location"]), configure(job["threads"]))
            case {"method": "begin", "argument": tensors}:
                inputs = [from_json(tensor) for tensor in tensors]
                session.run(inputs)
            case {"method": "result"}:
                answer = to_json(session.result)
            case {"method": "time", "argument": stint}:
                answer = session.time(inputs, stint["seconds"], stint["calls"])
        print(json.dumps(answer), flush=True)
    # IREE's bindings can crash as the interpreter takes them apart.
    os._exit(0)


if __name__ == "__main__":
    main()
