// Narrows i64 constants. The IR's integers are signless, so what a constant meets tells which 32-bit range it must fit.
import { linalg } from '@weft/dialect-linalg';
import { arith } from '@weft/dialect-standard';
import { DenseElements, elementOf, i32, i64, integerType, scalarAttribute } from '@weft/ir-core';
import type { OpDefinition, TensorType, Use } from '@weft/ir-core';
import { convertType, type Constant } from './conversion.ts';
import { isArithmetic, type Dataflow, type Node } from './dataflow.ts';
import { misfit } from './misfit.ts';
import { declaredTypeOf, isPort } from './sparing.ts';

type Range = readonly [least: bigint, greatest: bigint];
type Signedness = 'signed' | 'unsigned';

const UI64 = integerType(64, 'unsigned');

const SIGNED: Range = [-(2n ** 31n), 2n ** 31n - 1n];
const UNSIGNED: Range = [0n, 2n ** 32n - 1n];
const EITHER: Range = [SIGNED[0], UNSIGNED[1]];

/** Exporters write the greatest i64, or its negation, where they mean no limit. */
const NO_LIMIT = 2n ** 63n - 1n;

const BOUNDING = new Set<OpDefinition>([arith.minsi, arith.maxsi, arith.minui, arith.maxui, arith.cmpi]);
const UNSIGNED_OPS = /^arith\.(divui|remui|minui|maxui|uitofp|fptoui)$/;
const SIGNED_OPS = /^arith\.((floor)?divsi|remsi|minsi|maxsi|sitofp|fptosi|extsi)$/;

export class IntegerConstants {
  private readonly ranges = new Map<Node, Range>();

  constructor(private readonly dataflow: Dataflow) {}

  convert(constant: Constant, node: Node, uses: readonly Use[]): Constant {
    const range = this.rangeFor(constant, node, uses);
    const isBound = uses.every(mayBeBound);
    const narrow = (value: bigint): bigint => {
      // -1 is also the greatest ui64.
      if ((value >= range[0] && value <= range[1]) || value === -1n) return value;
      if (isBound && (value >= NO_LIMIT || value <= -NO_LIMIT) && range !== UNSIGNED) return SIGNED[value > 0 ? 1 : 0];
      if (isBound && value === NO_LIMIT) return UNSIGNED[1];
      const [shown, type] = range === UNSIGNED ? [BigInt.asUintN(64, value), 'ui32'] : [value, 'i32'];
      throw misfit(shown, type, node, uses);
    };
    if (constant.kind !== 'dense') return scalarAttribute(i32, narrow(BigInt.asIntN(64, BigInt(constant.value))));
    const words = wordsOf(constant);
    const narrowed = Int32Array.from({ length: words.byteLength / 8 }, (_, at) => {
      const [low, high] = [words.getInt32(8 * at, true), words.getInt32(8 * at + 4, true)];
      return low >= 0 && high === 0 ? low : Number(narrow(words.getBigInt64(8 * at, true)));
    });
    const type = convertType(constant.type, { from: i64, to: i32 }) as TensorType;
    return new DenseElements(type, constant.isSplat, new Uint8Array(narrowed.buffer));
  }

  private rangeFor(constant: Constant, node: Node, uses: readonly Use[]): Range {
    if (elementOf(constant.type) === UI64) return UNSIGNED;
    if (uses.length > 0 && uses.every(({ user }) => arith.andi.is(user))) return EITHER;
    const starts = node.op.has('constant') ? uses.map((use) => this.dataflow.readerOf(use)) : [node];
    const ranges = new Set(starts.map((start) => this.rangeAround(start)));
    return ranges.size === 1 ? [...ranges][0] : ranges.size === 0 ? SIGNED : EITHER;
  }

  /** By the ports and ops that `start` is connected to, other than through a constant. */
  private rangeAround(start: Node): Range {
    const known = this.ranges.get(start);
    if (known) return known;
    const family = new Set([start]);
    for (const { sources, readers } of family) {
      for (const node of [...sources, ...readers]) if (!node.op.has('constant')) family.add(node);
    }
    const range = rangeOfFamily([...family]);
    for (const node of family) this.ranges.set(node, range);
    return range;
  }
}

/** An unsigned op is weak evidence, since lowerings check signed positions with them. So ports have the last word. */
function rangeOfFamily(family: readonly Node[]): Range {
  const signs = new Set(family.map(signednessOf));
  if (family.some(isUnsignedPort)) return signs.has('signed') ? EITHER : UNSIGNED;
  return signs.has('unsigned') && !family.some(isPort) ? EITHER : SIGNED;
}

function signednessOf(node: Node): Signedness | undefined {
  if (isPort(node)) return isUnsignedPort(node) ? 'unsigned' : 'signed';
  const predicate = arith.cmpi.match(node.op)?.predicate;
  if (predicate?.startsWith('u') || UNSIGNED_OPS.test(node.op.name)) return 'unsigned';
  return predicate?.startsWith('s') || SIGNED_OPS.test(node.op.name) ? 'signed' : undefined;
}

export function isUnsignedPort(node: Node): boolean {
  return declaredTypeOf(node) === UI64;
}

/** False where the use surely computes with the number. A sum that may not be chosen, as in wrapping a position, is unsure. */
function mayBeBound({ user, index }: Use): boolean {
  if (linalg.generic.is(user)) return user.body.arguments[index].uses.every(mayBeBound);
  if (!isArithmetic(user) || BOUNDING.has(user.definition)) return true;
  return user.result.uses.every((use) => arith.select.is(use.user));
}

function wordsOf({ bytes }: DenseElements): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** An interval that holds 0 and each element of an i64 constant, to the precision of a double. */
export function boundsOf(constant: Constant): [least: number, greatest: number] {
  if (constant.kind !== 'dense') return [Math.min(Number(constant.value), 0), Math.max(Number(constant.value), 0)];
  const words = wordsOf(constant);
  let [least, greatest] = [0, 0];
  for (let offset = 0; offset < words.byteLength; offset += 8) {
    const value = words.getInt32(offset + 4, true) * 2 ** 32 + words.getUint32(offset, true);
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  }
  return [least, greatest];
}
