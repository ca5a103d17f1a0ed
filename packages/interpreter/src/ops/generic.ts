// `linalg.generic`, as a nest of closures: the parallel loops outside, and the reductions within, so that each
// accumulator stays in a register and is rounded to its type only once.
import { dims, type AffineMap, type Dim, type Operation } from '@weft/ir-core';
import { linalg } from '@weft/dialect-linalg';
import type { Tensor } from '@weft/module-format';
import type { ScalarProgram } from '../scalar/program.ts';
import { sequence, type Step, type Transfer } from '../scalar/registers.ts';
import { define, fault } from '../semantics.ts';
import { poisonedTensor, stridesOf } from '../storage.ts';

export const generic = define(
  linalg.generic,
  ({ inputs, indexing_maps: maps, iterator_types: iterators }, frame, op) => {
    const operands = frame.getAll(op.operands);
    const extents = loopExtents(op, operands, maps);
    const results = operands.slice(inputs.length).map(({ type, shape }) => poisonedTensor(type, shape));
    if (results[0].data.length === 0) return results;

    const program = frame.program(op.body);
    const loops = new Loops(op, extents, program.position);
    const isReduction = iterators.includes('reduction');
    const loads = operands.map((operand, at) => {
      const isRead = op.body.arguments[at].isUsed || (isReduction && at >= inputs.length);
      return isRead ? [loops.access(at, operand, maps[at], program.loader(at, operand))] : [];
    });
    const stores = results.map((result, position) => {
      const at = inputs.length + position;
      const register = isReduction ? program.arguments[at] : program.results[position];
      return loops.access(at, result, maps[at], program.registers.storer(register, result));
    });
    const [elements, initial] = [loads.slice(0, inputs.length).flat(), loads.slice(inputs.length).flat()];
    const around = (kind: string, steps: readonly Step[]): Step =>
      iterators.reduceRight(
        (inner, other, loop) => (other === kind ? loops.repeat(loop, inner) : inner),
        sequence(steps),
      );
    const body = isReduction
      ? [around('reduction', [...elements, program.run, ...program.carry])]
      : [...elements, program.run];
    around('parallel', [...initial, ...body, ...stores])();
    return results;
  },
);

function loopExtents(op: Operation, operands: readonly Tensor[], maps: readonly AffineMap[]): number[] {
  const extents: number[] = [];
  maps.forEach(({ positions }, at) => {
    positions.forEach((loop, axis) => {
      if (loop < 0) return;
      const size = operands[at].shape[axis];
      if ((extents[loop] ??= size) !== size) fault(op, `gives loop d${loop} both ${extents[loop]} and ${size} steps`);
    });
  });
  return extents;
}

/** Loops that keep the offset of each access up to date as they go. */
class Loops {
  private readonly offsets: number[] = [];
  /** For each loop, how far one step moves each offset. */
  private readonly steps: number[][];

  constructor(
    private readonly op: Operation,
    private readonly extents: readonly number[],
    private readonly position: ScalarProgram['position'],
  ) {
    this.steps = extents.map(() => []);
  }

  /** The step that applies `transfer` to the element that `map` selects. */
  access(operand: number, { shape }: Tensor, map: AffineMap, transfer: Transfer): Step {
    const [{ offsets, extents }, strides] = [this, stridesOf(shape)];
    const check = (index: number, axis: number): number =>
      index >= 0 && index < shape[axis]
        ? index
        : fault(this.op, `reads index ${index} on axis ${axis} of operand ${operand}, whose size is ${shape[axis]}`);
    const forms = map.results.map(linearForm);
    if (!forms.every((form) => form !== undefined)) {
      const indices = map.results.map((result) => compileIndex(result, this.position));
      return () => transfer(indices.reduce((sum, index, axis) => sum + check(index(), axis) * strides[axis], 0));
    }
    const at = offsets.push(0) - 1;
    for (const steps of this.steps) steps.push(0);
    forms.forEach(({ constant, terms }, axis) => {
      offsets[at] += constant * strides[axis];
      for (const { loop, coefficient } of terms) this.steps[loop][at] += coefficient * strides[axis];
      if (extents.includes(0)) return;
      for (const pick of [Math.min, Math.max]) {
        const reaches = terms.map(({ loop, coefficient }) => pick(0, coefficient * (extents[loop] - 1)));
        check(
          reaches.reduce((sum, reach) => sum + reach, constant),
          axis,
        );
      }
    });
    return () => transfer(offsets[at]);
  }

  repeat(loop: number, body: Step): Step {
    const [{ offsets, position }, extent, steps] = [this, this.extents[loop], this.steps[loop]];
    return () => {
      for (let index = 0; index < extent; index++) {
        position[loop] = index;
        body();
        for (let at = 0; at < steps.length; at++) offsets[at] += steps[at];
      }
      for (let at = 0; at < steps.length; at++) offsets[at] -= extent * steps[at];
    };
  }
}

interface LinearForm {
  readonly constant: number;
  readonly terms: readonly { readonly loop: number; readonly coefficient: number }[];
}

/** Undefined for an index that has a division or a remainder. */
function linearForm(index: Dim): LinearForm | undefined {
  if (typeof index === 'number') return { constant: index, terms: [] };
  const terms = index.terms.flatMap(({ coefficient, factors: [atom] }) =>
    atom.kind === 'symbol' ? { loop: Number(atom.source), coefficient } : [],
  );
  return terms.length === index.terms.length ? { constant: index.constant, terms } : undefined;
}

function compileIndex(index: Dim, position: readonly number[]): () => number {
  return dims.evaluate<() => number>(index, {
    constant: (value) => () => value,
    symbol: (atom) => () => position[Number(atom.source)],
    add: (a, b) => () => a() + b(),
    mul: (a, b) => () => a() * b(),
    floordiv: (a, b) => () => Math.floor(a() / b()),
    mod: (a, b) => () => ((a() % b()) + b()) % b(),
    min: (a, b) => () => Math.min(a(), b()),
    max: (a, b) => () => Math.max(a(), b()),
  });
}
