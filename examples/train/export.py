"""Writes training.mlir, whose three functions train a digit classifier, and digits.npz, the data to train it on.

It then trains in JAX as training.ts does in Weft, and prints the figures to compare.
"""

from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from examples.jax_text import functions, module

Weights = dict[str, Array]
# The weights, and the optimiser's velocity for each.
State = dict[str, Weights]

HIDDEN = 128
BATCH = 32
EPOCHS = 20
LEARNING_RATE = 0.05
MOMENTUM = 0.9


def logits(weights: Weights, images: Array) -> Array:
    """Scores the ten digits for each 8x8 image, whose pixels count ink from 0 to 16."""
    hidden = jax.nn.gelu(images.reshape(-1, 64) / 16 @ weights["hidden"] + weights["hidden_bias"])
    return hidden @ weights["output"] + weights["output_bias"]


def loss(weights: Weights, images: Array, labels: Array) -> Array:
    return -jnp.mean(jnp.sum(jax.nn.log_softmax(logits(weights, images)) * jax.nn.one_hot(labels, 10), axis=1))


@jax.jit
def initialise(seed: Array) -> State:
    weights: Weights = {}
    shapes = {"hidden": (64, HIDDEN), "output": (HIDDEN, 10)}
    for (name, shape), key in zip(shapes.items(), jax.random.split(jax.random.key(seed)), strict=True):
        weights[name] = jax.nn.initializers.he_uniform()(key, shape)
        weights[f"{name}_bias"] = jnp.zeros(shape[-1])
    return {"weights": weights, "velocity": jax.tree.map(jnp.zeros_like, weights)}


# The export marks the donated arguments, and Weft then updates them in place.
@partial(jax.jit, donate_argnames="state")
def step(state: State, images: Array, labels: Array) -> tuple[State, Array]:
    value, gradients = jax.value_and_grad(loss)(state["weights"], images, labels)
    velocity = jax.tree.map(lambda old, gradient: MOMENTUM * old + gradient, state["velocity"], gradients)
    weights = jax.tree.map(lambda old, change: old - LEARNING_RATE * change, state["weights"], velocity)
    return {"weights": weights, "velocity": velocity}, value


@partial(jax.jit, keep_unused=True)
def accuracy(state: State, images: Array, labels: Array) -> Array:
    return jnp.mean(logits(state["weights"], images).argmax(axis=1) == labels)


def main() -> None:
    digits = load_digits()
    images, held_out_images, labels, held_out_labels = train_test_split(
        digits.images.astype(np.uint8), digits.target.astype(np.uint8), test_size=0.2, random_state=0
    )
    folder = Path(__file__).parent
    np.savez_compressed(
        folder / "digits.npz",
        images=images,
        labels=labels,
        heldOutImages=held_out_images,
        heldOutLabels=held_out_labels,
    )

    seed = jnp.int32(0)
    state = initialise(seed)
    text = module(
        functions(initialise, seed, name="initialise"),
        functions(step, state, images[:BATCH], labels[:BATCH], name="step"),
        functions(accuracy, state, held_out_images, held_out_labels, name="accuracy"),
    )
    (folder / "training.mlir").write_text(text)

    for epoch in range(1, EPOCHS + 1):
        losses = []
        for first in range(0, len(images) - BATCH + 1, BATCH):
            state, value = step(state, images[first : first + BATCH], labels[first : first + BATCH])
            losses.append(value)
        print(epoch, f"{np.mean(losses):.6f}", f"{accuracy(state, held_out_images, held_out_labels):.1%}")


if __name__ == "__main__":
    main()
