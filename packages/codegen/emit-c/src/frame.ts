// The text of one C function as it is written, and the variables that hold its values.

import { splitOffset, type Value, type ValueType } from '@weft/kernel-ir';
import type { Machine } from './machine.ts';
import type { Prelude } from './prelude.ts';
import { formatLiteral, heldAs, pieceLanes, stepsTo } from './types.ts';

/** The variables that hold a value, with `lanes` in each. */
interface Pieces {
  readonly lanes: number;
  readonly names: readonly string[];
}

/** Adding a larger constant to an index might be what brings it back into range, by wrapping. */
const LARGEST_DISPLACEMENT = 1 << 20;

/** gcc before 12 has only a shuffle that keeps the number of lanes, so a register's worth is made and then cut. */
const SHUFFLE = String.raw`#if defined __clang__ || __GNUC__ >= 12
#define shuffle __builtin_shufflevector
#else
#define shuffle(a, b, ...) ({ \
  __auto_type x = a; __auto_type y = b; \
  union { __typeof__((x == y)[0]) lanes[16]; __typeof__(x == y) pieces[64 / sizeof x]; } picks = {{__VA_ARGS__}}; \
  typedef __typeof__(x[0]) all __attribute__((vector_size(sizeof (int[]){__VA_ARGS__} / sizeof (int) * sizeof x[0]))); \
  union { __typeof__(x) pieces[64 / sizeof x]; all all; } r; \
  _Pragma("GCC unroll 4") for (int i = 0; i < 64 / sizeof x; i++) r.pieces[i] = __builtin_shuffle(x, y, picks.pieces[i]); \
  r.all; })
#endif`;

export class Frame {
  private readonly lines: string[] = [];
  private readonly pieces = new Map<Value, Pieces>();
  /** The variables in scope that hold addresses, by their formulas. */
  private bases = new Map<string, string>();
  private depth = 1;
  private names = 0;

  constructor(
    readonly machine: Machine,
    readonly prelude: Prelude,
  ) {}

  line(text: string): void {
    this.lines.push('  '.repeat(this.depth) + text);
  }

  /** Writes `head`, and then a block. */
  nest(head: string, body: () => void): void {
    this.line(`${head} {`);
    const outer = this.bases;
    this.bases = new Map(outer);
    this.depth++;
    body();
    this.bases = outer;
    this.depth--;
    this.line('}');
  }

  /** A new variable. */
  temporary(type: string, initial?: string): string {
    const name = this.newName();
    this.line(initial === undefined ? `${type} ${name};` : `${type} ${name} = ${initial};`);
    return name;
  }

  newName(): string {
    return `v${this.names++}`;
  }

  /** The C type of each piece of a variable. */
  typesOf(type: ValueType): string[] {
    const lanes = pieceLanes(this.machine, type);
    return stepsTo(type.lanes, lanes).map(() => this.prelude.type(heldAs(type.type), lanes));
  }

  /** Says where a value is held. */
  bind(value: Value, names: readonly string[]): void {
    this.pieces.set(value, { lanes: value.lanes / names.length, names });
  }

  /** Holds a value in new variables, which start as `piece` of their first lane. */
  define(value: Value, lanes: number, piece?: (from: number) => string): void {
    const type = this.prelude.type(heldAs(value.type), lanes);
    this.bind(
      value,
      stepsTo(value.lanes, lanes).map((from) => this.temporary(type, piece?.(from))),
    );
  }

  /** Holds a value that is assigned, perhaps more than once. */
  declare(variable: Value, initial?: Value): void {
    const lanes = pieceLanes(this.machine, variable);
    this.define(variable, lanes, initial && ((from) => this.slice(initial, from, lanes)));
  }

  /** Assigns all the variables at once, as their sources may be each other. */
  assign(variables: readonly Value[], values: readonly Value[]): void {
    const isSwap = values.some((value, at) => value !== variables[at] && variables.includes(value));
    const types = variables.flatMap((variable) => this.typesOf(variable));
    const sources = this.all(values).map((source, at) => (isSwap ? this.temporary(types[at], source) : source));
    this.all(variables).forEach((name, at) => name === sources[at] || this.line(`${name} = ${sources[at]};`));
  }

  /** The pieces of each value in turn, as variables of its type have them. */
  all(values: readonly Value[]): string[] {
    return values.flatMap((value) => {
      const lanes = pieceLanes(this.machine, value);
      return stepsTo(value.lanes, lanes).map((from) => this.slice(value, from, lanes));
    });
  }

  scalar(value: Value): string {
    return this.slice(value, 0, 1);
  }

  /** A scalar as a vector's lane holds it. */
  lane(value: Value): string {
    return value.type === 'i1' ? `-${this.scalar(value)}` : this.scalar(value);
  }

  /** A power of two of a value's lanes, from a multiple of that. One lane of a mask is still a mask. */
  slice(value: Value, from: number, count: number): string {
    const { type, literal } = value;
    if (literal !== undefined) {
      const text = formatLiteral(type, type === 'i1' && value.lanes > 1 && literal ? -1 : literal);
      return count === 1 ? text : this.prelude.splat(heldAs(type), count, text);
    }
    const pieces = this.pieces.get(value);
    if (!pieces) throw new Error(`a value of '${value.op}' is used before it is defined`);
    const { lanes, names } = pieces;
    const [name, start] = [names[Math.floor(from / lanes)], from % lanes];
    if (count === lanes) return name;
    if (count === 1) return `${name}[${start}]`;
    const halves = count < lanes ? [name, name] : [0, count / 2].map((at) => this.slice(value, from + at, count / 2));
    return this.shuffle(
      halves[0],
      halves[1],
      stepsTo(count).map((lane) => start + lane),
    );
  }

  shuffle(first: string, second: string, picks: readonly number[]): string {
    return `${this.prelude.declare('shuffle', () => SHUFFLE)}(${first}, ${second}, ${picks.join(',')})`;
  }

  /** The address of the element `index + further`, among elements of `size` bytes. */
  address(pointer: Value, index: Value, size: number, further = 0): string {
    let [variable, offset] = splitOffset(index);
    if (variable && Math.abs(offset) > LARGEST_DISPLACEMENT) [variable, offset] = [index, 0];
    const base = variable
      ? this.base(`${this.scalar(pointer)} + ${size}LL * ${this.scalar(variable)}`)
      : this.scalar(pointer);
    return offset + further === 0 ? base : `${base} + ${(offset + further) * size}`;
  }

  /** Accesses share one variable for this, or gcc would give each of their displacements a register. */
  private base(address: string): string {
    const name = this.bases.get(address) ?? this.temporary(this.prelude.type('pointer'), address);
    this.bases.set(address, name);
    return name;
  }

  toString(): string {
    return this.lines.join('\n');
  }
}
