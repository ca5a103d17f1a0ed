// Runs initializers at compile time, and stores what they compute as the globals' initial values.
import { LoopNest } from '@weft/dialect-linalg';
import { denseValueOf, func, typesOf } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { denseFromTensor, Interpreter } from '@weft/interpreter';
import {
  Block,
  Builder,
  dims,
  functionType,
  isPure,
  moduleOp,
  removeDeadCode,
  ShapeAnalysis,
  SymbolTable,
} from '@weft/ir-core';
import type { Operation, Pass, Value } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';
import { dependenciesOf } from '../host-blocks.ts';
import { bytesOf } from './constant-expressions.ts';
import { accessesOf, backwardSlice, globalOf, isDataflow } from './initializers.ts';
import { rearrangeConstants } from './rearrange-constants.ts';

/** Gives the results of the one function of `module`, which takes no arguments. It may change `module`. */
export type ConstantEvaluator = (module: Operation) => Promise<readonly Tensor[]>;

/** What it costs to compile and load a module, and each kernel in it, in steps of the interpreter's loops. */
const STEPS_PER_MODULE = 400_000;
const STEPS_PER_KERNEL = 50_000;

/** The constants and results of one evaluation. Its memory holds them all at once, and has 32-bit addresses. */
const BYTES_PER_BATCH = 256 << 20;

/** Large expressions go to `evaluateCompiled`, where there is one, and the rest to the interpreter. */
export function evaluateConstants(evaluateCompiled?: ConstantEvaluator): Pass {
  return {
    name: 'iree-consteval-jit-globals',
    summary: 'Evaluates initializers at compile time.',
    isModuleWide: true,
    async run(module) {
      const symbols = new SymbolTable(module);
      const deferred = new Set<string>();
      for (const initializer of module.body.operations.filter((op) => util.initializer.is(op))) {
        rearrangeConstants(initializer);
        const stores = findConstantStores(initializer, deferred, symbols);
        const known = new Map(stores.map((store) => [store, denseValueOf(storedValue(store))]));
        for (const batch of inBatches(stores.filter((store) => !known.get(store)))) {
          const values = batch.map(storedValue);
          const slice = backwardSlice(values);
          const ops = initializer.body.operations.filter((op) => slice.has(op));
          const program = asFunction(initializer, ops, values);
          const results =
            evaluateCompiled && isWorthCompiling(ops)
              ? await evaluateCompiled(program)
              : new Interpreter(program).call('main', []);
          batch.forEach((store, at) => known.set(store, denseFromTensor(results[at], values[at].tensorType)));
        }
        for (const [store, initial_value] of known) {
          util.global.update(symbols.get(util.store.read(store).global), { initial_value });
          store.erase();
        }
        removeDeadCode(initializer);
        if (initializer.body.first === initializer.body.last) initializer.erase();
      }
    },
  };
}

function storedValue(store: Operation): Value {
  return util.store.read(store).value;
}

function inBatches(stores: readonly Operation[]): Operation[][] {
  const batches: Operation[][] = [];
  let [held, bytes] = [new Set<Value>(), Infinity];
  for (const store of stores) {
    const value = storedValue(store);
    const constants = [...backwardSlice([value])].flatMap((op) => (op?.has('constant') ? op.result : []));
    const addedBytes = (): number =>
      [value, ...constants].reduce((sum, each) => sum + (held.has(each) ? 0 : bytesOf(each)), 0);
    if (bytes + addedBytes() > BYTES_PER_BATCH) {
      batches.push([]);
      [held, bytes] = [new Set(), 0];
    }
    bytes += addedBytes();
    for (const each of constants) held.add(each);
    batches[batches.length - 1].push(store);
  }
  return batches;
}

/**
 * The stores whose values come from constants alone. The rest runs at load, and so after them: `deferred` gathers the
 * globals that it touches, whose later stores must wait too.
 */
function findConstantStores(initializer: Operation, deferred: Set<string>, symbols: SymbolTable): Operation[] {
  const defer = (op: Operation): void => {
    const name = globalOf(op);
    if (name !== undefined) deferred.add(name);
  };
  if (!isDataflow(initializer)) {
    accessesOf(initializer, symbols).forEach(defer);
    return [];
  }
  const constants = new Set<Operation | undefined>();
  const stores: Operation[] = [];
  for (const op of initializer.body.operations) {
    const isConstant = dependenciesOf(op).every((value) => constants.has(value.definingOp));
    const store = util.store.match(op);
    if (isConstant && store?.value.type.kind === 'tensor' && !deferred.has(store.global)) stores.push(op);
    else if (isConstant && isPure(op)) constants.add(op);
    else defer(op);
  }
  return stores;
}

/** A module whose one function computes `values` by `ops`, at the location of `origin`. */
export function asFunction(origin: Operation, ops: readonly Operation[], values: readonly Value[]): Operation {
  const outer = new Builder(new Block(), origin.location);
  const contents = outer.region([], (inModule) => {
    const body = inModule.region([], (builder) => {
      const mapping = new Map<Value, Value>();
      for (const op of ops) builder.clone(op, mapping);
      func.ret.build(builder, { operands: values.map((value) => mapping.get(value) as Value) });
    });
    func.func.build(
      inModule,
      { sym_name: 'main', function_type: functionType([], typesOf(values)) },
      { regions: [body] },
    );
  });
  const module = moduleOp.build(outer, {}, { regions: [contents] });
  module.detach();
  return module;
}

function isWorthCompiling(ops: readonly Operation[]): boolean {
  const shapes = new ShapeAnalysis();
  const computing = ops.filter((op) => op.regions.length > 0);
  const steps = computing.map((op) => dims.product(LoopNest.of(op)?.extents(shapes) ?? shapes.shapeOf(op.result)));
  // Ops with one result type are likely to share a kernel.
  const kernels = new Set(computing.map((op) => op.result.type)).size;
  return dims.bounds(dims.sum(steps)).max > STEPS_PER_MODULE + STEPS_PER_KERNEL * kernels;
}
