// Makes the body of each kernel straight-line code on scalars. No op there traps, so both sides of a branch can run.
import { linalg } from '@weft/dialect-linalg';
import { arith, cfAssert, func, scalarConstant, scalarValueOf, scf, typesOf } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import {
  Builder,
  capturedValues,
  i1,
  InvalidInputError,
  isPure,
  SymbolTable,
  UnsupportedError,
  walk,
} from '@weft/ir-core';
import type { Block, Operation, Pass, PassContext, ScalarType, Value } from '@weft/ir-core';
import { range } from '@weft/tensor-builder';
import { isControlFlow, kernelAround } from './bodies.ts';
import { hoistLoop } from './hoist-loops.ts';

/** Unrolling more turns than this would make a kernel too long to compile. */
const MOST_TURNS = 256;

export const flattenBodies: Pass = {
  name: 'weft-flatten-bodies',
  summary: 'Removes calls, branches, loops and assertions from the bodies of linalg ops.',
  run(module, context) {
    const flattener = new Flattener(new SymbolTable(module), context);
    walk(module, (op) => {
      const isKernel = op.regions.length > 0 && !op.has('isolated') && !isControlFlow(op);
      if (isKernel && !kernelAround(op)) flattener.flatten(op);
    });
  },
};

/** The conditions of the branches around some code, each with the answer that leads there. */
type Path = readonly (readonly [Value, boolean])[];

class Flattener {
  private readonly callers: string[] = [];
  private hasWarned = false;

  constructor(
    private readonly symbols: SymbolTable,
    private readonly context: PassContext,
  ) {}

  flatten(kernel: Operation): void {
    this.flattenRegions(kernel, kernel, []);
    const loop = linalg.generic.is(kernel) ? kernel.body.operations.find(scf.whileOp.is) : undefined;
    if (loop) for (const piece of hoistLoop(kernel, loop)) this.flatten(piece);
  }

  private flattenRegions(kernel: Operation, { regions }: Operation, path: Path): void {
    for (const { blocks } of regions) for (const op of blocks.at(0)?.operations ?? []) this.flattenOp(kernel, op, path);
  }

  private flattenOp(kernel: Operation, op: Operation, path: Path): void {
    const builder = Builder.before(op);
    const run = (block: Block, values: readonly Value[], route = path): readonly Value[] =>
      this.inline(kernel, builder, block, values, route);
    const refuse = (what: string): never => {
      throw new UnsupportedError(`${what} is not supported in the body of '${kernel.name}'`, op.location);
    };
    const [branch, loop, call] = [scf.ifOp.match(op), scf.forOp.match(op), func.call.match(op)];
    if (branch) {
      const [taken, other] = op.regions.map(({ blocks }, at) =>
        blocks.flatMap((block) => run(block, [], [...path, [branch.condition, at === 0]])),
      );
      const select = (whenTrue: Value, at: number): Value =>
        arith.select.build(builder, { ...branch, whenTrue, whenFalse: other[at] }).result;
      op.replaceWith(taken.map(select));
    } else if (loop) {
      const counters = countersOf(op);
      if (!counters) {
        if (linalg.generic.is(kernel)) return this.flattenOp(kernel, asWhile(op), path);
        return refuse(`a loop whose bounds are not constants, or that has over ${MOST_TURNS} turns,`);
      }
      let carried = loop.initial;
      for (const at of counters)
        carried = run(op.body, [scalarConstant(builder, loop.lower.type as ScalarType, at), ...carried]);
      op.replaceWith(carried);
    } else if (scf.whileOp.is(op) && linalg.generic.is(kernel)) {
      if ([...op.operands, ...op.results].some(({ type }) => type.kind === 'tensor'))
        refuse('a loop that carries a tensor');
      this.flattenRegions(kernel, op, path);
      stopOffPath(op, path);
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
      if (!isInvariant || !(isPure(op) || util.load.is(op))) refuse(`'${op.name}'`);
      Builder.before(kernel).insert(op);
    }
  }

  /** Inlines `block`, flattened, and gives what it yields. */
  private inline(
    kernel: Operation,
    builder: Builder,
    block: Block,
    values: readonly Value[],
    path: Path,
  ): readonly Value[] {
    const mapping = new Map(block.arguments.map((argument, at) => [argument, values[at]]));
    const copies = block.operations.map((op) => builder.clone(op, mapping));
    const terminator = copies.pop() as Operation;
    for (const op of copies) this.flattenOp(kernel, op, path);
    terminator.erase();
    return terminator.operands;
  }
}

/** The counter at each turn of an `scf.for`, if it can be unrolled. */
function countersOf(op: Operation): bigint[] | undefined {
  const [lower, upper, step] = op.operands.slice(0, 3).map(scalarValueOf);
  // The verifier sees no constant that arrives through a call.
  if (step !== undefined && step <= 0) throw new InvalidInputError(`'${op.name}' needs a positive step`, op.location);
  if (typeof lower !== 'bigint' || typeof upper !== 'bigint' || typeof step !== 'bigint') return undefined;
  const turns = Math.max(Number((upper - lower + step - 1n) / step), 0);
  return turns <= MOST_TURNS ? range(turns).map((turn) => lower + BigInt(turn) * step) : undefined;
}

/** A step past the bound could wrap around, so the counter stops at the bound. */
function nextCounter(builder: Builder, counter: Value, step: Value, upper: Value): Value {
  const next = arith.addi.build(builder, { lhs: counter, rhs: step }).result;
  if (scalarValueOf(step) === 1n) return next;
  const left = arith.subi.build(builder, { lhs: upper, rhs: counter }).result;
  const condition = arith.cmpi.build(builder, { predicate: 'ult', lhs: step, rhs: left }).result;
  return arith.select.build(builder, { condition, whenTrue: next, whenFalse: upper }).result;
}

/** Replaces an `scf.for` by an `scf.while`, which it gives. */
function asWhile(op: Operation): Operation {
  const [builder, { lower, upper, step, initial }] = [Builder.before(op), scf.forOp.read(op)];
  const types = typesOf([lower, ...initial]);
  const before = builder.region(types, (inner, forwarded) => {
    const condition = arith.cmpi.build(inner, { predicate: 'slt', lhs: forwarded[0], rhs: upper }).result;
    scf.condition.build(inner, { condition, forwarded });
  });
  const after = builder.region(types, (inner, values) => {
    const next = nextCounter(inner, values[0], step, upper);
    scf.yieldOp.build(inner, { operands: [next, ...inner.inline(op.body, values)] });
  });
  const loop = scf.whileOp.build(
    builder,
    { initial: [lower, ...initial] },
    { regions: [before, after], resultTypes: types },
  );
  op.replaceWith(loop.results.slice(1));
  return loop;
}

/** A loop in a branch that is not taken might never end, so there it takes no turn. */
function stopOffPath({ body: { terminator } }: Operation, path: Path): void {
  const [builder, [goesOn]] = [Builder.before(terminator), terminator.uses];
  for (const [condition, isTaken] of path) {
    const stop = scalarConstant(builder, i1, 0);
    const [whenTrue, whenFalse] = isTaken ? [goesOn.value, stop] : [stop, goesOn.value];
    goesOn.set(arith.select.build(builder, { condition, whenTrue, whenFalse }).result);
  }
}

function isScalarWork(op: Operation): boolean {
  return op.has('terminator') || (op.has('pure') && !op.name.startsWith('flow.'));
}
