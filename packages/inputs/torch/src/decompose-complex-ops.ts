// The pass that rewrites composite torch ops into simpler ones, for torch and ONNX input alike.
import { broadcastingOf, strictSymbolicShapes } from '@weft/input-onnx';
import { closestMatch, CompileError, defineOption, isDead, UsageError, walk } from '@weft/ir-core';
import type { Operation, Option, Options, Pass } from '@weft/ir-core';
import type { Broadcasting } from '@weft/tensor-builder';
import { BACKEND_LEGAL_OPS } from './backend-legal-ops.ts';
import { decompositionsByName, loweringsByName, nameOf } from './registry.ts';
import { Tracer } from './tracer.ts';

const legalOps = defineOption({
  name: 'legal-ops',
  kind: 'list',
  default: [],
  help: 'Ops to keep whole, besides the backend-legal ones.',
});

const onlyOps = defineOption({
  name: 'only-ops',
  kind: 'list',
  default: [],
  help: 'Decompose these ops alone, even if they are backend-legal.',
});

export const decomposeComplexOps: Pass = {
  name: 'torch-decompose-complex-ops',
  summary: 'Rewrites composite torch ops into simpler ones, but for those that are backend-legal',
  options: [strictSymbolicShapes],
  localOptions: [legalOps, onlyOps],
  run(module, { options }) {
    const legal = new Set([...BACKEND_LEGAL_OPS, ...namesIn(legalOps, options)]);
    const only = new Set(namesIn(onlyOps, options));
    const isWanted = (name: string): boolean => (only.size > 0 ? only.has(name) : !legal.has(name));
    const broadcasting = broadcastingOf(options);
    const visit = (op: Operation): void => {
      if (op.name.startsWith('torch.') && isWanted(nameOf(op))) decompose(op, broadcasting).forEach(visit);
    };
    walk(module, visit);
  },
};

function namesIn(option: Option<'list'>, options: Options): string[] {
  const known = [...decompositionsByName.keys(), ...loweringsByName.keys()];
  return options.get(option).map((written) => {
    const name = written.replace(/^torch\./, '');
    if (option === onlyOps && loweringsByName.has(name) && !decompositionsByName.has(name))
      throw new UsageError(`${option.name} names ${name}, which has no decomposition`);
    if (known.includes(name)) return name;
    const match = closestMatch(name, known);
    throw new UsageError(`${option.name} names the unknown op '${written}'${match ? `; did you mean ${match}?` : ''}`);
  });
}

/** Gives the ops that replace `op`, if any do. */
function decompose(op: Operation, broadcasting: Broadcasting): Operation[] {
  const name = nameOf(op);
  const decomposition = decompositionsByName.get(name);
  if (!decomposition) return [];
  const tracer = new Tracer(op, broadcasting);
  try {
    const values = tracer.trace(name, decomposition);
    values.forEach((value, at) => value && op.results[at].replaceAllUsesWith(value));
  } catch (error) {
    // Conversion knows more than the types tell, such as ranks and constants. It expands the op then, or says what is wrong.
    if (error instanceof CompileError) return [];
    throw error;
  }
  const replacements = tracer.output.block.operations;
  for (const replacement of replacements) op.block?.insert(replacement, op);
  eraseWithOperands(op);
  return replacements.filter(({ block }) => block !== undefined);
}

/** Also erases the constants and lists that only `op` used. */
function eraseWithOperands(op: Operation): void {
  const sources = new Set(op.operands.map(({ definingOp }) => definingOp));
  op.erase();
  for (const source of sources)
    if (source?.block && source.name.startsWith('torch.') && isDead(source)) eraseWithOperands(source);
}
