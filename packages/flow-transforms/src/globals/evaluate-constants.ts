// Runs initializers at compile time, and stores what they compute as the globals' initial values.
import { LoopNest } from '@weft/dialect-linalg';
import { func, typesOf } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { denseFromTensor, Interpreter } from '@weft/interpreter';
import { Block, Builder, dims, functionType, isPure, moduleOp, ShapeAnalysis, SymbolTable } from '@weft/ir-core';
import type { Operation, Pass, Value } from '@weft/ir-core';
import type { Tensor } from '@weft/module-format';

/** Gives the results of the one function of `module`, which takes no arguments. It may change `module`. */
export type ConstantEvaluator = (module: Operation) => Promise<readonly Tensor[]>;

/** What it costs to compile and load a module, and each kernel in it, in steps of the interpreter's loops. */
const STEPS_PER_MODULE = 400_000;
const STEPS_PER_KERNEL = 50_000;

/** Large expressions go to `evaluateCompiled`, where there is one, and the rest to the interpreter. */
export function evaluateConstants(evaluateCompiled?: ConstantEvaluator): Pass {
  return {
    name: 'iree-consteval-jit-globals',
    summary: 'Evaluates initializers at compile time.',
    async run(module) {
      const symbols = new SymbolTable(module);
      for (const initializer of module.body.operations.filter((op) => util.initializer.is(op))) {
        const ops = initializer.body.operations.slice(0, -1);
        const stores = ops.flatMap((op) => util.store.match(op) ?? []);
        const values = stores.map(({ value }) => value);
        // An initializer that stays runs at load, and would then come after the later ones that were evaluated.
        if (!ops.every((op) => util.store.is(op) || isPure(op)) || !values.every(isStaticTensor)) return;
        const program = asFunction(initializer, values);
        const results =
          evaluateCompiled && isWorthCompiling(ops)
            ? await evaluateCompiled(program)
            : new Interpreter(program).call('main', []);
        stores.forEach(({ global, value }, at) => {
          util.global.update(symbols.get(global), { initial_value: denseFromTensor(results[at], value.tensorType) });
        });
        initializer.erase();
      }
    },
  };
}

function isStaticTensor({ type }: Value): boolean {
  return type.kind === 'tensor' && type.isStatic;
}

/** A module whose one function computes `values` as `initializer` does. */
function asFunction(initializer: Operation, values: readonly Value[]): Operation {
  const outer = new Builder(new Block(), initializer.location);
  const contents = outer.region([], (inModule) => {
    const body = inModule.region([], (builder) => {
      const mapping = new Map<Value, Value>();
      for (const op of initializer.body.operations) if (isPure(op)) builder.clone(op, mapping);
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
