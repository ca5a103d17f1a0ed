"""Writes smollm2.mlir: a step of SmolLM2-135M, without its weights, which keep the names that the hub gives them."""

from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, export

from examples.jax_text import functions, module, parameter

LAYERS = 30
WIDTH = 576
HIDDEN = 1536
HEADS = 9
CACHED_HEADS = 3
HEAD_WIDTH = 64
VOCABULARY = 49152
ROTARY_BASE = 100_000
EPSILON = 1e-5

LAYER_SHAPES = {
    "input_layernorm": (WIDTH,),
    "self_attn.q_proj": (WIDTH, WIDTH),
    "self_attn.k_proj": (CACHED_HEADS * HEAD_WIDTH, WIDTH),
    "self_attn.v_proj": (CACHED_HEADS * HEAD_WIDTH, WIDTH),
    "self_attn.o_proj": (WIDTH, WIDTH),
    "post_attention_layernorm": (WIDTH,),
    "mlp.gate_proj": (HIDDEN, WIDTH),
    "mlp.up_proj": (HIDDEN, WIDTH),
    "mlp.down_proj": (WIDTH, HIDDEN),
}


def weight(name: str, *shape: int) -> Array:
    return parameter(f"model.{name}.weight", *shape, dtype=jnp.bfloat16)


def linear(x: Array, matrix: Array) -> Array:
    return x @ matrix.astype(jnp.float32).T


def normalise(x: Array, scale: Array) -> Array:
    return x * jax.lax.rsqrt(jnp.mean(x * x, axis=-1, keepdims=True) + EPSILON) * scale.astype(jnp.float32)


def rotate(x: Array, angles: Array) -> Array:
    first, second = jnp.split(x, 2, axis=-1)
    cosine, sine = jnp.cos(angles), jnp.sin(angles)
    return jnp.concatenate([first * cosine - second * sine, second * cosine + first * sine], axis=-1)


# With its own jit, the layer is exported once and called 30 times.
@jax.jit
def layer(weights: dict[str, Array], x: Array, cache: Array, index: Array, start: Array) -> tuple[Array, Array]:
    count, capacity = x.shape[0], cache.shape[3]
    positions = start + jnp.arange(count)[:, None]
    angles = positions * ROTARY_BASE ** (-np.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH)

    project = partial(linear, normalise(x, weights["input_layernorm"]))
    queries, keys, values = (
        project(weights[f"self_attn.{name}_proj"]).reshape(count, -1, HEAD_WIDTH).swapaxes(0, 1) for name in "qkv"
    )
    entries = jnp.stack([rotate(keys, angles), values])[None]
    cache = jax.lax.dynamic_update_slice(cache, entries, (index, 0, 0, start, 0), allow_negative_indices=False)
    keys, values = jax.lax.dynamic_index_in_dim(cache, index, keepdims=False, allow_negative_indices=False)

    groups = rotate(queries, angles).reshape(CACHED_HEADS, HEADS // CACHED_HEADS, count, HEAD_WIDTH)
    scores = jnp.einsum("hgqd,hkd->hgqk", groups, keys) * HEAD_WIDTH**-0.5
    shares = jax.nn.softmax(jnp.where(jnp.arange(capacity) <= positions, scores, -jnp.inf))
    attended = jnp.einsum("hgqk,hkd->hgqd", shares, values)
    x += linear(attended.transpose(2, 0, 1, 3).reshape(count, WIDTH), weights["self_attn.o_proj"])

    project = partial(linear, normalise(x, weights["post_attention_layernorm"]))
    hidden = jax.nn.silu(project(weights["mlp.gate_proj"])) * project(weights["mlp.up_proj"])
    return x + linear(hidden, weights["mlp.down_proj"]), cache


@partial(jax.jit, donate_argnames="cache")
def step(tokens: Array, start: Array, cache: Array) -> tuple[Array, Array]:
    """Writes the tokens' keys and values into the cache from the position `start`, and scores the token to follow."""
    embeddings = weight("embed_tokens", VOCABULARY, WIDTH)
    x = embeddings[tokens].astype(jnp.float32)
    for index in range(LAYERS):
        weights = {name: weight(f"layers.{index}.{name}", *shape) for name, shape in LAYER_SHAPES.items()}
        x, cache = layer(weights, x, cache, index, start)
    return linear(normalise(x[-1:], weight("norm", WIDTH)), embeddings)[0], cache


def main() -> None:
    count, capacity = export.symbolic_shape("count, capacity", constraints=["capacity >= count"])
    tokens, start = jax.ShapeDtypeStruct((count,), jnp.int32), jax.ShapeDtypeStruct((), jnp.int32)
    cache = jax.ShapeDtypeStruct((LAYERS, 2, CACHED_HEADS, capacity, HEAD_WIDTH), jnp.float32)
    Path(__file__).with_name("smollm2.mlir").write_text(module(functions(step, tokens, start, cache)))


if __name__ == "__main__":
    main()
