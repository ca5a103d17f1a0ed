// Makes the body of each kernel straight-line code on scalars. No op there traps, so both sides of a branch can run.
import { arith, cfAssert, func, scalarConstant, scalarValueOf, scf } from '@weft/dialect-standard';
import { Builder, capturedValues, isPure, isScalar, SymbolTable, UnsupportedError, walk } from '@weft/ir-core';
import type { Block, Operation, Pass, PassContext, Value } from '@weft/ir-core';
import { isControlFlow, kernelAround } from './bodies.ts';

/** A loop of more turns than this would make a kernel too long to compile. */
const MOST_TURNS = 256;

export const flattenBodies: Pass = {
  name: 'weft-flatten-bodies',
  summary: 'Removes calls, branches, short loops and assertions from the bodies of linalg ops.',
  run(module, context) {
    const flattener = new Flattener(new SymbolTable(module), context);
    walk(module, (op) => {
      const isKernel = op.regions.length > 0 && !op.has('isolated') && !isControlFlow(op);
      if (isKernel && !kernelAround(op)) for (const { blocks } of op.regions) flattener.flatten(op, blocks.at(0));
    });
  },
};

class Flattener {
  private readonly callers: string[] = [];
  private hasWarned = false;

  constructor(
    private readonly symbols: SymbolTable,
    private readonly context: PassContext,
  ) {}

  flatten(kernel: Operation, block: Block | undefined): void {
    for (const op of block?.operations ?? []) this.flattenOp(kernel, op);
  }

  private flattenOp(kernel: Operation, op: Operation): void {
    const builder = Builder.before(op);
    const run = (block: Block, values: readonly Value[]): readonly Value[] =>
      this.inline(kernel, builder, block, values);
    const refuse = (what: string): never => {
      throw new UnsupportedError(`${what} is not supported in the body of '${kernel.name}'`, op.location);
    };
    const [branch, loop, call] = [scf.ifOp.match(op), scf.forOp.match(op), func.call.match(op)];
    if (branch) {
      const [taken, other] = op.regions.map(({ blocks }) => blocks.flatMap((block) => run(block, [])));
      const select = (whenTrue: Value, at: number): Value =>
        arith.select.build(builder, { ...branch, whenTrue, whenFalse: other[at] }).result;
      op.replaceWith(taken.map(select));
    } else if (loop) {
      const [lower, upper, step] = [loop.lower, loop.upper, loop.step].map((value) => Number(scalarValueOf(value)));
      const { type } = loop.lower;
      if (!((upper - lower) / step <= MOST_TURNS) || !isScalar(type))
        return refuse(`a loop whose bounds are not constants, or that has over ${MOST_TURNS} turns,`);
      let carried = loop.initial;
      for (let at = lower; at < upper; at += step)
        carried = run(op.body, [scalarConstant(builder, type, at), ...carried]);
      op.replaceWith(carried);
    } else if (call) {
      const [body] = this.symbols.get(call.callee).regions[0].blocks;
      if (!body || this.callers.includes(call.callee)) refuse('a call to a function that is recursive or has no body');
      this.callers.push(call.callee);
      op.replaceWith(run(body, call.operands));
      this.callers.pop();
    } else if (cfAssert.is(op)) {
      const message = 'a kernel cannot fail, so assertions in the bodies of linalg ops are dropped';
      if (!this.hasWarned) this.context.report({ severity: 'warning', message, location: op.location });
      this.hasWarned = true;
      op.erase();
    } else if (op.regions.length > 0 || op.results.some(({ type }) => type.kind === 'tensor') || !isScalarWork(op)) {
      const isInvariant = [...op.operands, ...capturedValues(op)].every(
        (value) => !kernel.contains(value.block?.region?.parent),
      );
      if (!isInvariant || !isPure(op)) refuse(`'${op.name}'`);
      Builder.before(kernel).insert(op);
    }
  }

  /** Inlines `block`, flattened, and gives what it yields. */
  private inline(kernel: Operation, builder: Builder, block: Block, values: readonly Value[]): readonly Value[] {
    const mapping = new Map(block.arguments.map((argument, at) => [argument, values[at]]));
    const copies = block.operations.map((op) => builder.clone(op, mapping));
    const terminator = copies.pop() as Operation;
    for (const op of copies) this.flattenOp(kernel, op);
    terminator.erase();
    return terminator.operands;
  }
}

/** Unregistered ops are left for the legality check, which lists them all. */
function isScalarWork(op: Operation): boolean {
  return op.has('terminator') || op.has('unregistered') || (op.has('pure') && !op.name.startsWith('flow.'));
}
