"""Fits the polynomials of the kernel IR's maths library, and prints its coefficients.ts.

Needs mpmath. Each fit minimises the largest weighted error, by Remez's exchange on a fine grid.
"""

import struct
from collections.abc import Callable
from itertools import groupby

import mpmath as mp

mp.mp.dps = 60
Function = Callable[[mp.mpf], mp.mpf]


def fit(target: Function, weight: Function, low: float, high: float, terms: int) -> tuple[list[float], float]:
    """Returns the coefficients, lowest power first, and the largest weighted error."""
    size = 40 * terms
    grid = [low + (high - low) * (1 - mp.cos(mp.pi * (i + 0.5) / size)) / 2 for i in range(size)]
    values, weights = [target(x) for x in grid], [abs(weight(x)) for x in grid]
    nodes = [int((i + 0.6) * size / (terms + 1)) for i in range(terms + 1)]
    for _ in range(12):
        rows = [[grid[i] ** k for k in range(terms)] + [(-1) ** j / weights[i]] for j, i in enumerate(nodes)]
        solution = list(mp.lu_solve(mp.matrix(rows), mp.matrix([values[i] for i in nodes])))[:terms]
        errors = [(mp.polyval(solution[::-1], x) - y) * w for x, y, w in zip(grid, values, weights, strict=True)]
        sizes = [abs(error) for error in errors]
        runs = groupby(range(size), [error > 0 for error in errors].__getitem__)
        nodes = [max(run, key=sizes.__getitem__) for _, run in runs]
        while len(nodes) > terms + 1:
            nodes.pop(0 if sizes[nodes[0]] < sizes[nodes[-1]] else -1)
    return [float(c) for c in solution], float(max(sizes))


def shortest_f32(value: float) -> str:
    (value,) = struct.unpack("f", struct.pack("f", value))
    texts = (f"{value:.{digits}g}" for digits in range(1, 10))
    return next(text for text in texts if struct.pack("f", float(text)) == struct.pack("f", value))


def show(name: str, meaning: str, target: Function, weight: Function, low: float, high: float, **terms: int) -> None:
    print(f"\n/** {meaning} */\nexport const {name} = {{")
    for kind, count in terms.items():
        coefficients, error = fit(target, weight, low, high, count)
        print(f"  // Relative error {error:.1e}.")
        print(f"  {kind}: [{', '.join(map(shortest_f32 if kind == 'f32' else repr, coefficients))}],")
    print("};")


def odd_tail(function: Function) -> Function:
    """P, where function(x) = x + x z P(z) and z = x²."""
    return lambda z: (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z


def erfc_factor(v: mp.mpf) -> mp.mpf:
    u = v + 0.5
    x = 3 * u / (1 - u)
    return (mp.erfc(x) * mp.exp(x * x) * (2 * x + 1) - 1) / u


print("// Minimax polynomials, lowest power first. Written by tools/maths/fit_polynomials.py.")
show(
    "expTail",
    "exp(r) = 1 + r + r² P(r), for |r| ≤ ln(2) / 2.",
    lambda r: (mp.expm1(r) - r) / r**2,
    lambda r: r * r / mp.expm1(r),
    -0.347,
    0.347,
    f32=5,
    f64=10,
)
show(
    "exp2Tail",
    "2^r = 1 + r P(r), for |r| ≤ 1/2.",
    lambda r: (2**r - 1) / r,
    lambda r: r / 2**r,
    -0.5,
    0.5,
    f32=5,
)
show(
    "exp2Even",
    "2^r = (P(z) + r) / (P(z) - r), for z = r² ≤ 1/4.",
    lambda z: mp.sqrt(z) / mp.tanh(mp.sqrt(z) * mp.ln2 / 2),
    lambda z: mp.sinh(mp.sqrt(z) * mp.ln2 / 2) ** 2 * 2 / mp.sqrt(z),
    0,
    0.25,
    f32=2,
)
show(
    "atanhTail",
    "atanh(s) = s + s z P(z), for z = s² ≤ 0.0295.",
    odd_tail(mp.atanh),
    lambda z: z,
    0,
    0.0295,
    f32=3,
    f64=7,
)
show(
    "atanhFarTail",
    "atanh(s) = s + s z / 3 + s z² P(z), for z = s² ≤ 0.0295.",
    lambda z: (odd_tail(mp.atanh)(z) - mp.mpf(1) / 3) / z,
    lambda z: z * z,
    0,
    0.0295,
    f32=3,
    f64=8,
)
show("sinTail", "sin(r) = r + r z P(z), for z = r² ≤ (π / 4)².", odd_tail(mp.sin), lambda z: z, 0, 0.617, f32=3, f64=6)
show(
    "cosTail",
    "cos(r) = 1 + z P(z), for z = r² ≤ (π / 4)².",
    lambda z: (mp.cos(mp.sqrt(z)) - 1) / z,
    lambda z: z,
    0,
    0.617,
    f32=4,
    f64=7,
)
show(
    "atanTail",
    "atan(t) = t + t z P(z), for z = t² ≤ tan(π / 8)².",
    odd_tail(mp.atan),
    lambda z: z,
    0,
    0.1716,
    f32=5,
    f64=11,
)
show(
    "erfExponent",
    "erf(x) = 1 - exp(-x - x P(x)), for 0 ≤ x ≤ 4.",
    lambda x: -mp.log(mp.erfc(x)) / x - 1,
    lambda x: x * mp.erfc(x) / mp.erf(x),
    0,
    4,
    f32=9,
)
show(
    "erfTail",
    "erf(x) = x + x P(z), for z = x² ≤ 1.",
    lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1,
    lambda z: mp.mpf(1),
    0,
    1,
    f64=12,
)
show(
    "erfLogit",
    "1 + erf(x) = 2 / (1 + 2^(x P(z))), for z = x² ≤ 16.",
    lambda z: mp.log(mp.erfc(mp.sqrt(z)) / mp.erfc(-mp.sqrt(z)), 2) / mp.sqrt(z),
    # Between absolute and relative error, so that the tail is ten times as exact as the middle.
    lambda z: mp.sqrt(z) * mp.erfc(mp.sqrt(z)) ** 0.65,
    0,
    16,
    f32=8,
)
ERFC = "erfc(x) = exp(-x²) (1 + u P(u - 1/2)) / (2x + 1), for u = x / (x + 3) and 0 ≤ x ≤ "
show("erfcFactor32", ERFC + "10.1.", erfc_factor, lambda v: v + 0.5, -0.5, 0.272, f32=10)
show("erfcFactor64", ERFC + "27.3.", erfc_factor, lambda v: v + 0.5, -0.5, 0.402, f64=23)
