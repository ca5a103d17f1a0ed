"""Made-up digits, as someone might draw them with a mouse or a finger.

The real data has few of some common forms: nearly all its sevens have a crossbar, for instance.
"""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

# For each digit, its forms. A point is two digits, across and down, and a bar parts two strokes.
FORMS = [
    ["40 11 04 17 49 77 84 71 40", "50 12 06 28 59 86 82 50"],
    ["40 49", "22 50 59", "22 50 59 | 29 89", "50 39"],
    ["12 30 60 82 65 19 89", "01 40 72 55 09 99", "12 40 72 66 29 17 47 89"],
    ["11 40 71 73 44 76 77 49 18", "10 80 44 75 87 59 18"],
    ["60 06 96 | 60 69", "10 05 85 | 70 79", "69 60 06 96", "30 15 85 | 62 69"],
    ["80 20 14 53 85 87 59 18", "20 14 64 86 68 19 | 20 90"],
    ["70 31 15 18 49 78 76 44 16", "50 14 17 49 77 75 35 17"],
    ["00 80 39", "00 80 54 49", "02 00 80 29", "10 80 69", "00 80 39 | 25 85"],
    ["44 12 21 40 61 72 44 17 28 49 68 77 44", "71 40 12 66 68 49 28 26 71"],
    ["71 40 12 24 54 71 79", "72 40 12 24 54 72 76 59 18", "81 40 12 34 73 81 49"],
]

# As apps/web rasterises a drawing: a bitmap of 32 by 32, whose blocks of 4 by 4 are summed.
SIDE = 32
PIXELS = np.stack(np.meshgrid(np.arange(SIDE), np.arange(SIDE)), axis=-1) + 0.5


def draw(form: str, random: np.random.Generator) -> NDArray[np.uint8]:
    slant = np.array([[1, random.normal(0, 0.08)], [random.normal(0, 0.12), 1]])
    strokes = [np.array([[int(x), int(y)] for x, y in map(list, part.split())]) for part in form.split("|")]
    shaky = [(stroke + random.normal(0, 0.4, stroke.shape)) @ slant for stroke in strokes]
    points = np.concatenate(shaky)
    radius = random.uniform(2.2, 3)
    extent = np.ptp(points, axis=0)
    height = (SIDE - 2 * radius) / extent[1]
    scale = np.array([min(height, random.uniform(12, 18) / max(extent[0], 0.1)), height])
    middle = points.min(axis=0) + extent / 2
    placed = [(stroke - middle) * scale + SIDE / 2 for stroke in shaky]
    nearest = np.min([distance(stroke[at], end) for stroke in placed for at, end in enumerate(stroke[1:])], axis=0)
    image: NDArray[np.uint8] = (nearest <= radius).reshape(8, 4, 8, 4).sum(axis=(1, 3)).astype(np.uint8)
    return image


def distance(start: Points, end: Points) -> Points:
    """From each pixel to a segment."""
    along = end - start
    share = np.clip((PIXELS - start) @ along / (along @ along), 0, 1)
    distances: Points = np.linalg.norm(PIXELS - start - share[..., None] * along, axis=-1)
    return distances


def drawn_digits(count: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Images and their labels."""
    random = np.random.default_rng(0)
    labels = random.integers(10, size=count).astype(np.uint8)
    return np.array([draw(str(random.choice(FORMS[label])), random) for label in labels]), labels
