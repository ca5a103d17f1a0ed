// Tensors of one element, and the host scalars that can stand for them.
import { flowTensor } from '@weft/dialect-flow';
import { linalg, LoopNest } from '@weft/dialect-linalg';
import {
  arith,
  denseValueOf,
  elementConstant,
  indexConstant,
  isControlFlow,
  math,
  tensor,
} from '@weft/dialect-standard';
import { Builder, elementCount, type OpDefinition, type Operation, type Value } from '@weft/ir-core';
import { fitsHost, passToKernel } from '../dispatch/kernel-scalars.ts';
import { hostBlocks } from '../host-blocks.ts';
import { buildEmpty } from '../views.ts';

/** What a host program can compute. */
// prettier-ignore
const HOST_OPS = new Set<OpDefinition>([
  arith.constant, arith.addi, arith.subi, arith.muli, arith.divsi, arith.divui, arith.floordivsi, arith.remsi, arith.remui,
  arith.minsi, arith.maxsi, arith.minui, arith.maxui, arith.andi, arith.ori, arith.xori, arith.shli, arith.shrsi, arith.shrui,
  arith.extsi, arith.extui, arith.trunci, arith.indexCast, arith.indexCastui, arith.cmpi, arith.select,
  arith.addf, arith.subf, arith.mulf, arith.divf, arith.minimumf, arith.maximumf, arith.negf, math.absf, arith.cmpf,
  linalg.yieldOp,
]);

export function isScalarTensor({ type }: Value): boolean {
  return type.kind === 'tensor' && fitsHost(type.element) && type.isStatic && elementCount(type) === 1;
}

/** Whether the host could find the results of `op` from the elements of its operands. */
export function isScalarWork(op: Operation | undefined): op is Operation {
  if (!op || op.results.length === 0 || !op.results.every(isScalarTensor)) return false;
  if (arith.constant.is(op) || linalg.fill.is(op)) return true;
  if (flowTensor.reshape.is(op)) return isScalarTensor(op.operands[0]);
  const isForHost = ({ definition, operands }: Operation): boolean =>
    HOST_OPS.has(definition) && operands.every(({ type }) => type.kind === 'index' || fitsHost(type));
  return linalg.generic.is(op) && op.operands.every(isScalarTensor) && op.body.operations.every(isForHost);
}

/** Inserts right after the definition of `value`. */
export function builderAfter({ block, definingOp, location }: Value): Builder {
  if (!block) throw new Error('a value is in no block');
  return new Builder(block, location, definingOp ? definingOp.next : block.first);
}

export class HostScalars {
  private readonly elements = new Map<Value, Value>();

  /** The element of a scalar tensor, computed on the host as far back as that is possible, and read back from there. */
  elementOf(root: Value): Value {
    for (const pending = [root]; pending.length > 0;) {
      const value = pending[pending.length - 1];
      const missing = this.elements.has(value) ? undefined : sourcesOf(value).find((each) => !this.elements.has(each));
      if (missing) pending.push(missing);
      else if (!this.elements.has(pending.pop() as Value)) this.elements.set(value, this.compute(value));
    }
    return this.elements.get(root) as Value;
  }

  /** Gives the users of a scalar tensor its element in its place. Only those that need it in memory cost a dispatch. */
  replace(value: Value): void {
    const element = this.elementOf(value);
    const unread = buildEmpty(Builder.before(value.definingOp as Operation), shapeOf(value));
    for (const use of value.uses) {
      const { user } = use;
      const host = Builder.before(hostAncestorOf(user));
      if (tensor.extract.is(user)) {
        user.replaceWith([host.before === user ? element : passToKernel(host, Builder.before(user), element)]);
      } else if (use.index < (LoopNest.of(user)?.inputs.length ?? 0)) {
        const argument = user.body.arguments[use.index];
        if (argument.isUsed) argument.replaceAllUsesWith(passToKernel(host, builderAfter(argument), element));
        use.set(unread);
      } else {
        const stored = LoopNest.buildParallel(host, [], unread, (body) => passToKernel(host, body, element));
        this.elements.set(stored, element);
        use.set(stored);
      }
    }
  }

  /** Drops what is known of the values inside `loop`, whose ops may then be moved or erased. */
  forget(loop: Operation): void {
    for (const block of hostBlocks(loop))
      for (const value of [...block.arguments, ...block.operations.flatMap(({ results }) => results)])
        this.elements.delete(value);
  }

  private compute(value: Value): Value {
    const [builder, op, constant] = [builderAfter(value), value.definingOp, denseValueOf(value)];
    if (constant) return elementConstant(builder, constant, 0);
    if (!isScalarWork(op)) {
      const indices = value.tensorType.shape.map(() => indexConstant(builder, 0));
      return tensor.extract.build(builder, { source: value, indices }).result;
    }
    if (linalg.fill.is(op)) return op.operands[0];
    const elements = op.operands.map((operand) => this.elements.get(operand) ?? operand);
    return linalg.generic.is(op) ? builder.inline(op.body, elements)[value.index] : elements[0];
  }
}

const shapeOf = ({ tensorType: type }: Value) => ({ type, shape: type.shape });

/** The scalar tensors from whose elements the host would compute that of `value`. */
export function sourcesOf({ definingOp: op }: Value): readonly Value[] {
  if (!isScalarWork(op) || linalg.fill.is(op)) return [];
  return op.operands.filter((_, at) => op.regions.length === 0 || op.body.arguments[at].isUsed);
}

/** `op`, or the op whose body it is in. */
function hostAncestorOf(op: Operation): Operation {
  const { parent } = op;
  return !parent || isControlFlow(parent) || parent.has('isolated') ? op : hostAncestorOf(parent);
}
