// A program in the writing: its statements, the values in scope, and arguments made up as they are needed.
import { componentCount, elementCount, tensorFromValues } from '@weft/module-format';
import type { ElementType, Scalar, Tensor } from '@weft/module-format';
import { range, type Random } from '../random.ts';
import { floatDistribution, integerDistribution, randomTensor, type Distribution } from './distributions.ts';
import { usesOf, type Block, type Program, type Shaped, type Statement, type Value } from './program.ts';
import { CALLS, isStatic, sameShape, sizesIn, volume, type DynamicSize, type Size } from './sizes.ts';

/** Adds a few ops to a graph, and gives the values that later steps may use. It gives none where it doesn't apply. */
export type Step<Detail> = (graph: Graph<Detail>) => Value | readonly Value[] | undefined;

/** Primes, and the widths of vectors and tiles with their neighbours. */
const SMALL_SIZES = [1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9];
const LARGE_SIZES = [
  9, 11, 12, 13, 15, 16, 17, 23, 24, 25, 31, 32, 33, 47, 48, 49, 63, 64, 65, 127, 128, 129, 257, 515, 1031,
];

export class Graph<Detail> {
  /** The values that steps choose from, oldest first. */
  pool: Value[] = [];
  /** The steps that this program is grown from. */
  steps: readonly Step<Detail>[] = [];
  /** The most elements that a tensor should have. */
  readonly capacity: number;
  readonly mainType: ElementType;
  private statements: Statement<Detail>[] = [];
  private readonly parameters: { value: Value; values: Distribution }[] = [];
  private readonly emptyChance: number;
  /** In some programs, the few sizes that all axes have. Equal sizes and strides let loops merge, rightly or not. */
  private readonly palette: readonly number[];
  private readonly dynamicSizes: readonly DynamicSize[];
  private readonly floats: Distribution;
  private readonly extremeShare: number;
  private nameCount = 0;

  /** A portable program keeps to what the language's own framework runs and defines, so that the two can be compared. */
  constructor(
    readonly random: Random,
    readonly types: readonly ElementType[],
    readonly isPortable: boolean,
  ) {
    this.capacity = random.chance(0.03) ? 30_000 : random.pick([200, 1000, 1000, 5000]);
    this.mainType = random.chance(0.6) ? 'f32' : random.pick(types);
    this.emptyChance = random.chance(0.12) ? 0.12 : 0;
    this.palette = random.chance(0.25) ? [1, ...range(3).map(() => random.pick([2, 2, 3, 4, 4, 5, 8]))] : [];
    const dynamicCount = random.pick([0, 0, 0, 1, 1, 2]);
    this.dynamicSizes = range(dynamicCount).map(() => ({ byCall: range(CALLS).map(() => this.staticSize(33)) }));
    this.floats = floatDistribution(random);
    this.extremeShare = random.pick([0, 0.2]);
  }

  staticSize(limit: number): number {
    if (this.random.chance(this.emptyChance)) return 0;
    const sizes = this.palette.length > 0 ? this.palette : this.random.chance(0.5) ? SMALL_SIZES : LARGE_SIZES;
    return this.random.pick(sizes.filter((size) => size <= limit)) ?? Math.max(1, Math.floor(limit));
  }

  /** `rank` sizes that make at most `limit` elements. */
  sizes(rank: number, limit = this.capacity): Size[] {
    const shape: Size[] = [];
    while (shape.length < rank) {
      const room = limit / volume(shape);
      const dynamic = this.dynamicSizes.filter((size) => volume([size]) <= room);
      shape.push(dynamic.length > 0 && this.random.chance(0.35) ? this.random.pick(dynamic) : this.staticSize(room));
    }
    return this.random.shuffle(shape);
  }

  /** Often the program's main type, if that suits. */
  anyType(suits: (typed: { type: ElementType }) => boolean = () => true): ElementType {
    if (suits({ type: this.mainType }) && this.random.chance(0.5)) return this.mainType;
    return this.random.pick(this.types.filter((type) => suits({ type })));
  }

  /** A value that `suits`, most often the newest, so that chains form. Without any, a new argument if that suits. */
  choose(suits: (value: Shaped) => boolean = () => true): Value | undefined {
    const candidates = this.pool.filter(suits);
    if (candidates.length > 0) return this.random.chance(0.6) ? candidates.at(-1) : this.random.pick(candidates);
    const type = this.pool.length > 0 ? this.anyType() : this.mainType;
    const shaped = {
      type,
      shape: this.sizes(this.random.pick(this.palette.length > 0 ? [3, 4, 5] : [1, 2, 2, 2, 3, 3, 4, 4, 5])),
    };
    if (!suits(shaped)) return undefined;
    const parameter = this.parameter(shaped);
    this.pool.push(parameter);
    return parameter;
  }

  /** A value of this type and shape: an earlier one, a constant or a new argument. */
  operand({ type, shape }: Shaped): Value {
    const earlier = this.pool.filter((value) => value.type === type && sameShape(value.shape, shape));
    return earlier.length > 0 && this.random.chance(0.5) ? this.random.pick(earlier) : this.fresh({ type, shape });
  }

  /** A shape that NumPy's rules broadcast to this one. */
  broadcastable(shape: readonly Size[]): Size[] {
    const { random } = this;
    if (random.chance(0.5)) return [...shape];
    return shape.slice(random.between(0, shape.length)).map((size) => (random.chance(0.3) ? 1 : size));
  }

  /** A constant or a new argument. */
  fresh({ type, shape }: Shaped, values = this.usualValues(type)): Value {
    if (!isStatic(shape) || this.random.chance(0.55)) return this.parameter({ type, shape }, values);
    return this.constant(randomTensor(this.random, type, shape, values));
  }

  /** Nearly always a constant, which the compiler may pack and fold into. */
  weights({ type, shape }: Shaped, values = this.usualValues(type)): Value {
    if (!isStatic(shape) || this.random.chance(0.15)) return this.parameter({ type, shape }, values);
    return this.constant(randomTensor(this.random, type, shape, values));
  }

  parameter({ type, shape }: Shaped, values = this.usualValues(type)): Value {
    const value = { type, shape, name: `a${this.nameCount++}` };
    this.parameters.push({ value, values });
    return value;
  }

  constant(tensor: Tensor): Value {
    const value = this.named(tensor);
    this.statements.push({ results: [value], tensor });
    return value;
  }

  /** A constant whose every element is `value`. */
  filled(type: ElementType, shape: readonly number[], value: Scalar): Value {
    const element = componentCount(type) === 2 ? [value, 0] : [value];
    return this.constant(
      tensorFromValues(
        type,
        shape,
        range(elementCount(shape)).flatMap(() => element),
      ),
    );
  }

  /** Marks a value that gives sizes or axes, or ends a loop. */
  structural(value: Value): Value {
    return Object.assign(value, { isStructural: true });
  }

  /** An argument or a value in scope that has an axis of this size, for a step that must compute that. */
  sourceOf(size: DynamicSize): { source: Value; axis: number } {
    const candidates = [...this.parameters.map(({ value }) => value), ...this.pool];
    const source =
      candidates.find(({ shape }) => shape.includes(size)) ?? this.parameter({ type: 'i32', shape: [size] });
    return { source, axis: source.shape.indexOf(size) };
  }

  /** Writes an op, and names its results. */
  add(
    op: string,
    operands: readonly Value[],
    results: readonly Shaped[],
    detail: Detail,
    regions: readonly Block<Detail>[] = [],
  ): Value[] {
    const values = results.map((result) => this.named(result));
    this.statements.push({ op, operands, results: values, regions, detail });
    return values;
  }

  /** A block that has `parameters`, and returns what `fill` gives. */
  region(parameters: readonly Shaped[], fill: (values: Value[]) => readonly Value[]): Block<Detail> {
    const { statements, pool } = this;
    const values = parameters.map((parameter) => this.named(parameter));
    [this.statements, this.pool] = [[], [...pool]];
    const results = fill(values);
    const block = { parameters: values, statements: this.statements, results };
    [this.statements, this.pool] = [statements, pool];
    return block;
  }

  /** Runs `count` steps that apply, and gives the values that they made. */
  grow(count: number): Value[] {
    const added: Value[] = [];
    while (count > 0) {
      const made = [this.random.pick(this.steps)(this) ?? []].flat();
      if (made.length > 0) count--;
      added.push(...made);
      // A value that is too large to build on can still be a result.
      this.pool.push(...made.filter(({ shape }) => volume(shape) <= 2 * this.capacity && shape.length <= 6));
    }
    return added;
  }

  /** Its results are those of `made` that nothing uses, and a few others. */
  finish(made: readonly Value[]): Program<Detail> {
    const { random, statements } = this;
    const used = new Set(statements.flatMap(usesOf));
    const results = [
      ...new Set([...made.filter((value) => !used.has(value)), ...random.subset(made, random.pick([0, 0.1, 0.5]))]),
    ];
    return {
      parameters: this.parameters.map(({ value }) => value),
      statements,
      results: results.length > 0 ? results : [...new Set(made)],
      calls: range(CALLS).map((call) =>
        this.parameters.map(({ value, values }) =>
          randomTensor(random, value.type, sizesIn(value.shape, call), values),
        ),
      ),
    };
  }

  private usualValues(type: ElementType): Distribution {
    return integerDistribution(type, this.extremeShare) ?? this.floats;
  }

  private named({ type, shape }: Shaped): Value {
    return { type, shape, name: `v${this.nameCount++}` };
  }
}
