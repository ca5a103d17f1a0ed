"""Turns JAX functions into the short StableHLO files that the examples commit."""

import re

import jax
import jax.numpy as jnp
from jax import Array, export
from jax.typing import DTypeLike

LOCATION = re.compile(r' loc\((unknown|#loc\d*|"[^"]*"\(#loc\d*\))\)')
PARAMETER = re.compile(r'stablehlo\.custom_call @parameter\(\) .*?key = "(.*?)".* -> (tensor<\w+>)')


def parameter(key: str, *shape: int, dtype: DTypeLike = jnp.float32) -> Array:
    """Stands for the tensor that a .safetensors file holds under `key`. JAX can export this, but not run it."""
    return jax.ffi.ffi_call("parameter", jax.ShapeDtypeStruct(shape, dtype))(key=key)


def functions(jitted: jax.stages.Wrapped, *arguments: object, name: str = "main") -> str:
    """The text of a function called `name`, and of the private ones that it calls."""
    allowed = [export.DisabledSafetyCheck.custom_call("parameter")]
    text = export.export(jitted, disabled_checks=allowed)(*arguments).mlir_module()
    # Source locations are most of the text. Those that name arguments are written in place, and stay.
    text = "\n".join(line for line in LOCATION.sub("", text).splitlines() if line.startswith(" "))
    if name == "main":
        return text
    # Private functions get a prefix, so that several exports can share a module.
    for private in re.findall(r"func\.func private @(\w+)", text):
        text = text.replace(f"@{private}(", f"@{name}.{private}(")
    return text.replace("@main(", f"@{name}(")


def module(*bodies: str) -> str:
    """A module of these functions, in which each `parameter` is a global that Weft reads from a file."""
    declarations: list[str] = []

    def load(call: re.Match[str]) -> str:
        key, tensor = call.groups()
        symbol = f"@p{len(declarations)}"
        declarations.append(f'  util.global private {symbol} = #flow.parameter.named<"{key}"> : {tensor}')
        return f"util.global.load {symbol} : {tensor}"

    text = PARAMETER.sub(load, "\n".join(bodies))
    # By this attribute Weft knows an export of JAX's, and follows XLA where StableHLO's specification differs.
    header = "module attributes {mhlo.num_partitions = 1 : i32} {"
    return "\n".join(["// Written by export.py.", header, *declarations, text, "}\n"])
