// Moves a loop out of the body of a generic. The host runs it for all elements at once, until the last has finished.
import { linalg, LoopNest, type Access, type IteratorType } from '@weft/dialect-linalg';
import { arith, DimEmitter, scalarConstant, scf, tensor, typesOf } from '@weft/dialect-standard';
import { AffineMap, Builder, i1, removeDeadCode, ShapeAnalysis, UnsupportedError } from '@weft/ir-core';
import type { Dim, Operation, Type, Value } from '@weft/ir-core';

/** `loop` is the first `scf.while` in the body of `kernel`, which is replaced. Gives the generics made of its code. */
export function hoistLoop(kernel: Operation, loop: Operation): Operation[] {
  const pieces = new Pieces(LoopNest.of(kernel) as LoopNest, loop);
  const builder = Builder.before(kernel);
  const [before, after] = loop.regions.map(({ entry }) => entry);
  const [stateTypes, testTypes] = [loop.operands, before.terminator.operands].map(typesOf);

  const initial = pieces.compute(builder, [], stateTypes, (_, __, mapping) =>
    loop.operands.map((value) => mapping.get(value) ?? value),
  );
  // An element that has finished keeps its state, so its test gives the same again.
  const test = builder.region(typesOf(initial), (host, state) => {
    const tested = pieces.compute(host, state, testTypes, (body, elements, mapping) =>
      body.inline(before, elements, mapping),
    );
    scf.condition.build(host, { condition: isAnyTrue(host, tested[0]), forwarded: [...state, ...tested] });
  });
  const resultTypes = typesOf(test.entry.terminator.operands.slice(1));
  const turn = builder.region(resultTypes, (host, carried) => {
    const operands = pieces.compute(host, carried, stateTypes, (body, elements, mapping) => {
      const [state, [condition, ...forwarded]] = [elements.slice(0, initial.length), elements.slice(initial.length)];
      const regions = [
        body.region([], (inner) => scf.yieldOp.build(inner, { operands: inner.inline(after, forwarded, mapping) })),
        body.region([], (inner) => scf.yieldOp.build(inner, { operands: state })),
      ];
      return scf.ifOp.build(body, { condition }, { regions, resultTypes: stateTypes }).results;
    });
    scf.yieldOp.build(host, { operands });
  });
  const { results } = scf.whileOp.build(builder, { initial }, { regions: [test, turn], resultTypes });
  kernel.replaceWith(pieces.finish(builder, results.slice(initial.length + 1)));
  return pieces.built;
}

type Mapping = Map<Value, Value>;

/** Builds generics with the loops of a nest. Their other operands have an element for each of its steps. */
class Pieces {
  readonly built: Operation[] = [];
  private readonly extents: readonly Dim[];
  private readonly everywhere: (value: Value) => Access;

  constructor(
    private readonly nest: LoopNest,
    private readonly loop: Operation,
  ) {
    this.extents = nest.extents(new ShapeAnalysis());
    this.everywhere = (value) => ({ value, map: AffineMap.identity(nest.loopCount) });
  }

  /** `body` takes an element of each of `given`, and a copy of what comes before the loop. */
  compute(
    builder: Builder,
    given: readonly Value[],
    types: readonly Type[],
    body: (builder: Builder, elements: readonly Value[], mapping: Mapping) => readonly Value[],
  ): readonly Value[] {
    const { nest, loop, everywhere } = this;
    if (types.length === 0) return [];
    const [emitter, { accesses }] = [new DimEmitter(builder), nest];
    const parts = {
      inputs: [...accesses, ...given.map(everywhere)],
      outputs: types.map((type) => everywhere(emitter.empty(this.extents, type))),
      iterators: nest.iterators.map((): IteratorType => 'parallel'),
    };
    const op = LoopNest.build(builder, parts, (inner, elements) => {
      const mapping: Mapping = new Map(nest.op.body.arguments.map((argument, at) => [argument, elements[at]]));
      for (let each = nest.op.body.first; each && each !== loop; each = each.next) inner.clone(each, mapping);
      return body(inner, elements.slice(accesses.length, parts.inputs.length), mapping);
    });
    removeDeadCode(op);
    const readsAccumulator = nest.outputs.some(
      ({ map }, at) => !map.isPermutation && op.body.arguments[nest.inputs.length + at].isUsed,
    );
    if (readsAccumulator)
      throw new UnsupportedError("a loop in a body can't depend on a partial reduction", loop.location);
    this.built.push(op);
    return op.results;
  }

  /** The nest itself, which reads the loop's results from `outcome`. */
  finish(builder: Builder, outcome: readonly Value[]): readonly Value[] {
    const { nest, loop } = this;
    const { inputs, outputs, iterators } = nest;
    const parts = { inputs: [...outcome.map(this.everywhere), ...inputs], outputs, iterators };
    const op = LoopNest.build(builder, parts, (inner, elements) => {
      loop.replaceWith(elements);
      return inner.inline(nest.op.body, elements.slice(outcome.length));
    });
    this.built.push(op);
    return op.results;
  }
}

function isAnyTrue(builder: Builder, flags: Value): Value {
  const [{ shape }, value] = [flags.tensorType, scalarConstant(builder, i1, 0)];
  const start = linalg.fill.build(builder, { value, output: new DimEmitter(builder).empty([], i1) }).result;
  const parts = {
    inputs: [{ value: flags, map: AffineMap.identity(shape.length) }],
    outputs: [{ value: start, map: AffineMap.identity(shape.length, 0) }],
    iterators: shape.map((): IteratorType => 'reduction'),
  };
  const source = LoopNest.build(
    builder,
    parts,
    (body, [rhs, lhs]) => arith.ori.build(body, { lhs, rhs }).results,
  ).result;
  return tensor.extract.build(builder, { source }).result;
}
