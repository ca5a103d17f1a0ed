"""Writes resnet18.mlir: ResNet-18, without its weights, which keep the names that they have in timm's checkpoints."""

from pathlib import Path

import jax
import jax.numpy as jnp
from jax import Array

from examples.jax_text import functions, module, parameter

SIDE = 224
CLASSES = 1000
MEAN = (0.485, 0.456, 0.406)
DEVIATION = (0.229, 0.224, 0.225)
EPSILON = 1e-5


@jax.jit
def normalise(x: Array, scale: Array, bias: Array, mean: Array, variance: Array) -> Array:
    return (x - mean) * (scale * jax.lax.rsqrt(variance + EPSILON)) + bias


def convolve(x: Array, name: str, norm: str, channels: int, size: int, stride: int = 1) -> Array:
    """A convolution and its batch norm."""
    filters = parameter(f"{name}.weight", channels, x.shape[-1], size, size)
    padding = [(size // 2, size // 2)] * 2
    x = jax.lax.conv_general_dilated(x, filters, (stride, stride), padding, dimension_numbers=("NHWC", "OIHW", "NHWC"))
    statistics = [parameter(f"{norm}.{part}", channels) for part in ("weight", "bias", "running_mean", "running_var")]
    normalised: Array = normalise(x, *statistics)
    return normalised


def block(x: Array, name: str, channels: int) -> Array:
    stride = 1 if channels == x.shape[-1] else 2
    y = jax.nn.relu(convolve(x, f"{name}.conv1", f"{name}.bn1", channels, 3, stride))
    y = convolve(y, f"{name}.conv2", f"{name}.bn2", channels, 3)
    if stride > 1:
        x = convolve(x, f"{name}.downsample.0", f"{name}.downsample.1", channels, 1, stride)
    return jax.nn.relu(x + y)


@jax.jit
def classify(pixels: Array) -> Array:
    """Takes RGBA bytes, as a canvas gives them, and gives the probability of each class."""
    x = (pixels[None, ..., :3] / 255 - jnp.array(MEAN)) / jnp.array(DEVIATION)
    x = jax.nn.relu(convolve(x, "conv1", "bn1", 64, 7, 2))
    x = jax.lax.reduce_window(x, -jnp.inf, jax.lax.max, (1, 3, 3, 1), (1, 2, 2, 1), [(0, 0), (1, 1), (1, 1), (0, 0)])
    for stage, channels in enumerate((64, 128, 256, 512), start=1):
        x = block(block(x, f"layer{stage}.0", channels), f"layer{stage}.1", channels)
    logits = x.mean(axis=(1, 2)) @ parameter("fc.weight", CLASSES, 512).T + parameter("fc.bias", CLASSES)
    return jax.nn.softmax(logits[0])


if __name__ == "__main__":
    text = functions(classify, jax.ShapeDtypeStruct((SIDE, SIDE, 4), jnp.uint8))
    Path(__file__).with_name("resnet18.mlir").write_text(module(text))
