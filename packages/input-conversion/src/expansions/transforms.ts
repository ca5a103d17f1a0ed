// Expands the steps of the Fourier and Winograd transforms that iree_linalg_ext has as ops.
import { highLevelOps } from '@weft/dialect-linalg';
import { DenseElements, dims, f32, f64, tensorType, type Value } from '@weft/ir-core';
import { conform, contract, generate, otherAxes, pad, range, Scalar, slice, Tensor } from '@weft/tensor-builder';
import { expand, type Context, type Expansion } from './expansion.ts';

/** Each block of 2^stage elements holds two transforms of half its length, and becomes one. */
const fourierStage = expand(highLevelOps.fft, ({ inputs: [stage, ...twiddles], outputs }, context) => {
  const { builder, shapes, tensorOf } = context;
  const [real, imag, ...given] = [...outputs, ...twiddles].map(tensorOf);
  const x = Tensor.complex(real, imag);
  if (x.rank === 0) builder.invalid(`an FFT needs an axis, but has ${real}`);
  const twiddle = (at: Scalar, half: Scalar): Scalar => {
    if (given.length > 0) return Scalar.complex(given[0].at([at]), given[1].at([at]));
    const angle = at.convert(f64).div(half.convert(f64)).mul(-Math.PI);
    return Scalar.complex(angle.cos(), angle.sin()).convert(x.type);
  };
  const result = generate(builder, x.shape, (position) => {
    const own = position[x.rank - 1];
    const half = own.like(1).shiftLeft(dims.sub(shapes.integerOf(stage), 1));
    const [even, odd] = [own.and(half.not()), own.or(half)].map((at) => x.at(position.with(-1, at)));
    const turned = odd.mul(twiddle(own.and(half.sub(1)), half));
    return own.and(half).eq(0).select(even.add(turned), even.sub(turned));
  });
  return [result.real, result.imag];
});

/** IREE has one Winograd convolution: 6 outputs of a filter of 3, from 8 inputs. It interpolates at these points, and at infinity. */
const POINTS = [0, 1, -1, 2, -2, 1 / 2, -1 / 2];
const [OUTPUTS, TAPS, INPUTS] = [6, 3, 8];

/** The coefficients of the polynomial with these roots, lowest first. */
function withRoots(roots: readonly number[]): number[] {
  const one = range(INPUTS).map((power): number => (power === 0 ? 1 : 0));
  return roots.reduce((terms, root) => terms.map((term, power) => (terms[power - 1] ?? 0) - root * term), one);
}

/** A row for each point: the values there of the first `count` powers. */
function powers(count: number): number[][] {
  const atInfinity = range(count).map((power) => Number(power === count - 1));
  return [...POINTS.map((point) => range(count).map((power) => point ** power)), atInfinity];
}

/** The point 0 has its sign turned in both the image and the filter. */
const signOf = (row: number): number => (row === 0 ? -1 : 1);
const othersOf = (row: number): number[] => POINTS.filter((_, at) => at !== row);
const denominatorOf = (row: number): number =>
  row < POINTS.length ? othersOf(row).reduce((product, other) => product * (POINTS[row] - other), 1) : 1;

const imageMatrix = (): number[][] =>
  range(INPUTS).map((row) => withRoots(othersOf(row)).map((each) => each * signOf(row)));
const filterMatrix = (): number[][] =>
  powers(TAPS).map((terms, row) => terms.map((each) => (each * signOf(row)) / denominatorOf(row)));
const outputMatrix = (): number[][] => range(OUTPUTS).map((power) => powers(OUTPUTS).map((terms) => terms[power]));

/** Applies `rows` along each of the first two axes. */
function transformed(x: Tensor, rows: readonly number[][]): Tensor {
  const elements = DenseElements.of(tensorType([rows.length, rows[0].length], x.type === f64 ? f64 : f32), rows.flat());
  const matrix = x.builder.constant(elements);
  const alongSecond = (operand: Tensor): Tensor =>
    contract(matrix, operand, { lhsContracting: [1], rhsContracting: [1] });
  return alongSecond(alongSecond(x.convert(matrix.type))).convert(x.type);
}

interface Step {
  readonly inputs: readonly Value[];
  readonly outputs: readonly Value[];
  readonly output_tile_size: number;
  readonly kernel_size: number;
}

/** The step's input and the shape of its output. `axes` are the spatial ones of the operand that has four. */
function operandsOf(step: Step, axes: readonly number[], ranks: readonly number[], context: Context) {
  const { builder, shapes, tensorOf } = context;
  const [input, shape] = [tensorOf(step.inputs[0]), shapes.shapeOf(step.outputs[0])];
  if (step.output_tile_size !== OUTPUTS || step.kernel_size !== TAPS)
    builder.unsupported(`a Winograd transform must have tiles of ${OUTPUTS} and a kernel of ${TAPS}`);
  if (input.rank !== ranks[0] || shape.length !== ranks[1] || axes.length !== 2 || otherAxes(4, axes).length !== 2)
    builder.invalid(`this Winograd transform needs ranks ${ranks.join(' and ')}, and two spatial axes`);
  const [first, last] = otherAxes(4, axes);
  return { input, shape, channelsLast: [first, ...axes, last] };
}

/** From an image to `[8, 8, batch, rows of tiles, columns of tiles, channels]`. */
const winogradInput = expand(highLevelOps.winogradInput, (step, context) => {
  const { input, shape, channelsLast } = operandsOf(step, step.image_dimensions, [4, 6], context);
  const image = input.transpose(channelsLast);
  const beyond = (axis: number) =>
    dims.max(dims.weightedSum([shape[axis + 2], image.shape[axis]], [OUTPUTS, -1], INPUTS - OUTPUTS), 0);
  const padded = pad(image, 0, { low: [0, 0, 0, 0], high: [0, beyond(1), beyond(2), 0] });
  const sizes = [INPUTS, INPUTS, image.shape[0], shape[3], shape[4], image.shape[3]];
  const tiles = generate(context.builder, sizes, ([i, j, batch, row, column, channel]) =>
    padded.at([batch, row.mul(OUTPUTS).add(i), column.mul(OUTPUTS).add(j), channel]),
  );
  return conform(transformed(tiles, imageMatrix()), shape);
});

/** From a filter to `[8, 8, channels, features]`. */
const winogradFilter = expand(highLevelOps.winogradFilter, (step, context) => {
  const { input, shape } = operandsOf(step, step.kernel_dimensions, [4, 4], context);
  if (!['0,1', '2,3'].includes(`${step.kernel_dimensions}`))
    context.builder.invalid('the kernel_dimensions of a Winograd transform must be [0, 1] or [2, 3]');
  const filter = step.kernel_dimensions[0] === 0 ? input : input.transpose([2, 3, 1, 0]);
  return conform(transformed(filter, filterMatrix()), shape);
});

const winogradOutput = expand(highLevelOps.winogradOutput, (step, context) => {
  const { input, shape, channelsLast } = operandsOf(step, step.image_dimensions, [6, 4], context);
  const [batch, rows, columns, channels] = input.shape.slice(2);
  const image = transformed(input, outputMatrix())
    .transpose([2, 3, 0, 4, 1, 5])
    .reshape([batch, dims.mul(rows, OUTPUTS), dims.mul(columns, OUTPUTS), channels]);
  const whole = image.transpose(range(4).map((axis) => channelsLast.indexOf(axis)));
  const limits = whole.shape.map((size, axis) => (step.image_dimensions.includes(axis) ? shape[axis] : size));
  return conform(slice(whole, [0, 0, 0, 0], limits), shape);
});

export const transformExpansions: readonly Expansion[] = [fourierStage, winogradInput, winogradFilter, winogradOutput];
