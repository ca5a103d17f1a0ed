"""Trains a small convolutional classifier on scikit-learn's digits and some made-up ones, and exports it.

Writes, beside this file:
  digits.mlir    the trained model as StableHLO, for any batch size
  held_out.npz   images that training never saw, their labels, and JAX's probabilities for them
"""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, export
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from examples.digits.drawn import drawn_digits

Weights = dict[str, Array]

CHANNELS = 16
HIDDEN = 32
STEPS = 4000
BATCH = 64
LEARNING_RATE = 0.05
MOMENTUM = 0.9


def initial_weights(key: Array) -> Weights:
    shapes = {"filter": (3, 3, 1, CHANNELS), "hidden": (16 * CHANNELS, HIDDEN), "output": (HIDDEN, 10)}
    weights: Weights = {}
    for (name, shape), subkey in zip(shapes.items(), jax.random.split(key, len(shapes)), strict=True):
        weights[name] = jax.nn.initializers.he_normal()(subkey, shape)
        weights[f"{name}_bias"] = jnp.zeros(shape[-1])
    return weights


def logits(weights: Weights, images: Array) -> Array:
    """Scores the ten digits for each 8x8 image, whose pixels count ink from 0 to 16."""
    x = images.astype(jnp.float32)[..., None] / 16
    x = jax.lax.conv_general_dilated(x, weights["filter"], (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
    x = jax.nn.relu(x + weights["filter_bias"])
    x = jax.lax.reduce_window(x, -jnp.inf, jax.lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
    x = jax.nn.gelu(x.reshape(x.shape[0], 16 * CHANNELS) @ weights["hidden"] + weights["hidden_bias"])
    return x @ weights["output"] + weights["output_bias"]


def loss(weights: Weights, images: Array, labels: Array) -> Array:
    return -jnp.mean(jnp.sum(jax.nn.log_softmax(logits(weights, images)) * jax.nn.one_hot(labels, 10), axis=1))


@jax.jit
def step(weights: Weights, velocity: Weights, images: Array, labels: Array) -> tuple[Weights, Weights]:
    gradients = jax.grad(loss)(weights, images, labels)
    velocity = {name: MOMENTUM * velocity[name] + gradients[name] for name in weights}
    return {name: weights[name] - LEARNING_RATE * velocity[name] for name in weights}, velocity


def train(images: Array, labels: Array) -> Weights:
    weights = initial_weights(jax.random.key(0))
    velocity = {name: jnp.zeros_like(weight) for name, weight in weights.items()}
    for batch in np.random.default_rng(0).integers(len(images), size=(STEPS, BATCH)):
        weights, velocity = step(weights, velocity, images[batch], labels[batch])
    return weights


def main() -> None:
    digits = load_digits()
    train_images, test_images, train_labels, test_labels = train_test_split(
        digits.images.astype(np.uint8), digits.target.astype(np.uint8), test_size=0.2, random_state=0
    )
    drawn_images, drawn_labels = drawn_digits(2 * len(train_images))
    weights = train(jnp.concatenate([train_images, drawn_images]), jnp.concatenate([train_labels, drawn_labels]))

    @jax.jit
    def classify(images: Array) -> Array:
        return jax.nn.softmax(logits(weights, images))

    probabilities = np.asarray(classify(test_images))
    print(f"held-out accuracy: {np.mean(probabilities.argmax(axis=1) == test_labels):.1%}")

    # Source locations stay in the export, as bare file names, so that it is the same wherever it is made.
    jax.config.update("jax_hlo_source_file_canonicalization_regex", r".*[/\\]")
    signature = jax.ShapeDtypeStruct(export.symbolic_shape("batch, 8, 8"), jnp.uint8)
    folder = Path(__file__).parent
    (folder / "digits.mlir").write_text(export.export(classify)(signature).mlir_module())
    np.savez_compressed(folder / "held_out.npz", images=test_images, labels=test_labels, probabilities=probabilities)


if __name__ == "__main__":
    main()
