// A StableHLO function in the writing: its statements, the values in scope, and arguments made up as they are needed.
import { ELEMENT_TYPES, componentCount, elementWidth, type ElementType } from '@weft/module-format';
import { INTEGRAL, isFloat, type Accuracy } from './accuracy.ts';
import { range, type Random } from './random.ts';
import { isStatic, literal, namesText, randomLiteral, sameShape, typesText, typeText, volume } from './tensors.ts';
import { CALLS, usualAccuracy, usualValues } from './tensors.ts';
import type { Distribution, DynamicSize, Node, Shaped, Size } from './tensors.ts';

/** Adds a few ops to a graph, and gives the values that later steps may use. It gives none where it doesn't apply. */
export type Step = (graph: Graph) => Node | readonly Node[] | undefined;

/** The types that hold the values which programs use. Those that are smaller have exhaustive tests instead. */
export const REAL_TYPES = ELEMENT_TYPES.filter(
  (type) => type === 'i1' || (componentCount(type) === 1 && elementWidth(type) >= (type.startsWith('f') ? 16 : 8)),
);

/** Primes, and the widths of vectors and tiles with their neighbours. */
const SMALL_SIZES = [1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9];
const LARGE_SIZES = [11, 12, 13, 15, 16, 17, 24, 31, 32, 33, 47, 63, 64, 65, 127, 129, 257, 515, 1031];

export class Graph {
  readonly parameters: { node: Node; values: Distribution }[] = [];
  /** The statements of the block being written. */
  statements: string[] = [];
  /** The values that steps choose from, oldest first. */
  pool: Node[] = [];
  /** The most elements that a tensor should have. */
  readonly capacity: number;
  private readonly mainType: ElementType;
  private readonly emptyChance: number;
  private readonly dynamicSizes: readonly DynamicSize[];
  private nameCount = 0;

  constructor(readonly random: Random) {
    this.capacity = random.chance(0.04) ? 40_000 : random.pick([200, 1500, 1500, 8000]);
    this.mainType = random.chance(0.6) ? 'f32' : random.pick(REAL_TYPES);
    this.emptyChance = random.chance(0.15) ? 0.1 : 0;
    const dynamicCount = random.pick([0, 0, 0, 0, 1, 2]);
    this.dynamicSizes = range(dynamicCount).map(() => ({ byCall: range(CALLS).map(() => this.staticSize(33)) }));
  }

  staticSize(limit: number): number {
    if (this.random.chance(this.emptyChance)) return 0;
    const sizes = this.random.chance(0.5) ? SMALL_SIZES : [...SMALL_SIZES.slice(-1), ...LARGE_SIZES];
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

  anyType(): ElementType {
    return this.random.chance(0.5) ? this.mainType : this.random.pick(REAL_TYPES);
  }

  /** A value that `suits`, most often the newest, so that chains form. Without any, a new argument if that suits. */
  choose(suits: (node: Node) => boolean = () => true): Node | undefined {
    const candidates = this.pool.filter(suits);
    if (candidates.length > 0) return this.random.chance(0.6) ? candidates.at(-1) : this.random.pick(candidates);
    const shaped = { type: this.mainType, shape: this.sizes(this.random.pick([1, 2, 2, 2, 3, 3, 4])) };
    if (!suits({ ...shaped, ...usualAccuracy(shaped.type), name: '' })) return undefined;
    const parameter = this.parameter(shaped);
    this.pool.push(parameter);
    return parameter;
  }

  /** A value of this type and shape: an earlier one, a broadcast, a constant or a new argument. */
  operand({ type, shape }: Shaped, { exact = false } = {}): Node {
    const { random } = this;
    const earlier = this.pool.filter(
      (node) => node.type === type && sameShape(node.shape, shape) && !(exact && node.error > 0),
    );
    if (earlier.length > 0 && random.chance(0.5)) return random.pick(earlier);
    if (shape.length === 0 || random.chance(0.7)) return this.fresh({ type, shape });
    const axes = random.subset(range(shape.length));
    const small = axes.map((axis) => (random.chance(0.2) ? 1 : shape[axis]));
    return this.broadcast(this.operand({ type, shape: small }, { exact }), shape, axes);
  }

  /** A constant or a new argument. */
  fresh({ type, shape }: Shaped, values = usualValues(type)): Node {
    if (!isStatic(shape) || this.random.chance(0.55)) return this.parameter({ type, shape }, values);
    return this.constant({ type, shape }, randomLiteral(this.random, type, shape, values), usualAccuracy(type));
  }

  parameter({ type, shape }: Shaped, values = usualValues(type)): Node {
    const node = { ...usualAccuracy(type), type, shape, name: `%arg${this.parameters.length}` };
    this.parameters.push({ node, values });
    return node;
  }

  /** Every element is `value`, which for a float must be 0 or a power of two, of either sign. */
  splat({ type, shape }: Shaped, value: number): Node {
    const accuracy = isFloat(type) ? { bound: Math.abs(value), grain: Math.abs(value) || 1, error: 0 } : INTEGRAL;
    const isWhole = isStatic(shape) && this.random.chance(0.3);
    const constant = this.constant({ type, shape: isWhole ? shape : [] }, literal(type, value), accuracy);
    return isWhole || shape.length === 0 ? constant : this.broadcast(constant, shape, []);
  }

  constant(shaped: Shaped, text: string, accuracy: Accuracy = INTEGRAL): Node {
    return this.define([{ ...accuracy, ...shaped }], `stablehlo.constant dense<${text}> : ${typeText(shaped)}`)[0];
  }

  broadcast(x: Node, shape: readonly Size[], axes: readonly number[]): Node {
    if (isStatic(shape)) return this.op('broadcast_in_dim', [x], { ...x, shape }, `, dims = [${axes}]`);
    return this.op('dynamic_broadcast_in_dim', [x, this.shapeTensor(shape)], { ...x, shape }, `, dims = [${axes}]`);
  }

  /** The sizes as a tensor, computed as JAX does. */
  shapeTensor(shape: readonly Size[]): Node {
    const integers = (...sizes: number[]) => ({ ...INTEGRAL, type: 'i32' as const, shape: sizes });
    const parts = shape.map((size) => {
      if (typeof size === 'number') return this.constant(integers(1), `${size}`);
      const source =
        [...this.parameters.map(({ node }) => node), ...this.pool].find((node) => node.shape.includes(size)) ??
        this.parameter({ type: 'i8', shape: [size] });
      const scalar = this.op('get_dimension_size', [source], integers(), `, dim = ${source.shape.indexOf(size)}`);
      return this.op('reshape', [scalar], integers(1));
    });
    return this.op('concatenate', parts, integers(shape.length), ', dim = 0');
  }

  /** An op in the custom form that most have: operands, `suffix`, then a function type. */
  op(name: string, operands: readonly Node[], result: Shaped & Accuracy, suffix = ''): Node {
    const qualified = name.includes('.') ? name : `stablehlo.${name}`;
    const signature = `(${typesText(operands)}) -> ${typeText(result)}`;
    return this.define([result], `${qualified} ${namesText(operands)}${suffix} : ${signature}`)[0];
  }

  /** An op in the generic form. */
  generic(
    name: string,
    operands: readonly Node[],
    results: readonly (Shaped & Accuracy)[],
    properties: readonly string[],
    regions: readonly string[] = [],
  ): Node[] {
    const parts = [
      `"stablehlo.${name}"(${namesText(operands)})`,
      ...(properties.length > 0 ? [`<{${properties.join(', ')}}>`] : []),
      ...(regions.length > 0 ? [`(${regions.join(', ')})`] : []),
    ];
    return this.define(results, `${parts.join(' ')} : (${typesText(operands)}) -> (${typesText(results)})`);
  }

  /** Writes the statement `text`, and names its results. */
  define(results: readonly (Shaped & Accuracy)[], text: string): Node[] {
    const nodes = results.map((result) => this.named(result));
    this.statements.push(`${namesText(nodes)} = ${text}`);
    return nodes;
  }

  /** A region whose block has `parameters`, and returns what `fill` gives. */
  region(
    parameters: readonly (Shaped & Accuracy)[],
    fill: (values: Node[]) => readonly Node[],
  ): { text: string; results: readonly Node[] } {
    const { statements, pool } = this;
    const values = parameters.map((parameter) => this.named(parameter));
    [this.statements, this.pool] = [[], [...pool]];
    const results = fill(values);
    const label =
      values.length > 0 ? `^bb0(${values.map((value) => `${value.name}: ${typeText(value)}`).join(', ')}):` : '';
    const lines = [...this.statements, `stablehlo.return ${namesText(results)} : ${typesText(results)}`];
    [this.statements, this.pool] = [statements, pool];
    return { text: `{ ${label}\n${lines.join('\n').replace(/^/gm, '  ')}\n}`, results };
  }

  /** A region of scalars, such as a reduction's combiner. */
  scalarRegion(types: readonly ElementType[], fill: (values: Node[]) => readonly Node[]): string {
    const parameters = types.map((type) => ({ ...INTEGRAL, type, shape: [] }));
    return this.region(parameters, fill).text;
  }

  /** Runs `count` steps that apply, and gives the values that they added to the pool. */
  grow(steps: readonly Step[], count: number): Node[] {
    const added: Node[] = [];
    while (count > 0) {
      const made = [this.random.pick(steps)(this) ?? []].flat();
      if (made.length > 0) count--;
      added.push(...made);
      // A value that is too large or too vague to build on can still be a result.
      const isSound = ({ shape, bound, error }: Node): boolean =>
        volume(shape) <= 2 * this.capacity && bound <= 1024 && error <= Math.min(bound / 32, 1 / 8);
      this.pool.push(...made.filter(isSound));
    }
    return added;
  }

  private named({ type, shape, bound, grain, error }: Shaped & Accuracy): Node {
    return { type, shape, bound, grain, error, name: `%${this.nameCount++}` };
  }
}
