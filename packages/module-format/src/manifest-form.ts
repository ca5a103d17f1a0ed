// What a manifest must be like, for the runtime to trust each of its sizes and indices.

import { ELEMENT_TYPES } from './element-type.ts';
import { hostProgramForm, type Arity } from './host-program-form.ts';
import { between, count, fields, flag, listOf, oneOf, optional, refined, text, valueForm } from './json-form.ts';
import type { Form } from './json-form.ts';
import { align, type Segment, type StoredTarget } from './layout.ts';
import { parameterSize } from './parameters.ts';
import type { ExportedFunction, Global, Signature, TensorSpec } from './target-program.ts';

/** Of targets, and of a target's code variants. Each may be tried, and all may name the same bytes. */
const MOST_ALTERNATIVES = 64;

/** Of all a target's variants, which are read whole. The file's own size is no bound, since a server may state any. */
const LARGEST_CODE = 1 << 30;

const NOTHING: Arity = { numbers: 0, buffers: 0 };

function arityOf(specs: readonly TensorSpec[], extraBuffers = 0): Arity {
  const dynamicDims = specs.flatMap(({ shape }) => shape.filter((size) => size === null));
  return { numbers: dynamicDims.length, buffers: specs.length + extraBuffers };
}

function edgesOf({ inputs, outputs }: Signature): { takes: Arity; gives: Arity } {
  return { takes: arityOf(inputs), gives: arityOf(outputs, inputs.filter(({ mutable }) => mutable).length) };
}

/** `dataSize` is how many bytes the file has from its first segment on. */
export function manifestForm(dataSize: number): Form {
  const type = oneOf(ELEMENT_TYPES);
  const segment = refined<Segment>(fields({ offset: count, size: count, checksum: count }), ({ offset }) =>
    fields({ offset: oneOf([align(offset)]), size: between(0, dataSize - offset) }),
  );
  const tensors = listOf(
    fields({
      name: optional(text),
      type,
      shape: listOf((size) => (size === null ? undefined : count(size))),
      dimNames: optional(listOf(text)),
      mutable: optional(flag),
      donated: optional(flag),
    }),
  );
  const tables = fields({
    name: text,
    code: listOf(fields({ features: listOf(text), bytes: segment }), 0, MOST_ALTERNATIVES),
    kernels: listOf(fields({ name: text, executable: optional(text) })),
    globals: listOf(fields({ name: text, size: count, contents: optional(segment), parameter: optional(count) })),
    parameters: optional(listOf(fields({ scope: text, key: text, type, shape: listOf(count) }))),
    functions: listOf(fields({ name: text, signature: fields({ inputs: tensors, outputs: tensors }) })),
  });

  const uses = ({ code, kernels, globals, parameters = [] }: StoredTarget): Form => {
    const sizes = { kernels: kernels.length, globals: globals.length };
    const parameterSizes = parameters.map(parameterSize);
    const isFilled = ({ size, contents, parameter }: Global<Segment>) =>
      (contents?.size ?? size) === size && (parameter === undefined || parameterSizes[parameter] === size);
    const codeSize = code.reduce((sum, { bytes }) => sum + bytes.size, 0);
    return fields({
      code: () => (codeSize > LARGEST_CODE ? ', which exceeds the limit of 1 GiB' : undefined),
      globals: listOf(valueForm((global) => isFilled(global as Global<Segment>))),
      initializer: optional(
        hostProgramForm({ ...sizes, parameters: parameters.length, takes: NOTHING, gives: NOTHING }),
      ),
      functions: listOf((callee) => {
        const program = hostProgramForm({
          ...sizes,
          parameters: 0,
          ...edgesOf((callee as ExportedFunction).signature),
        });
        return fields({ program })(callee);
      }),
    });
  };
  return fields({ targets: listOf(refined(tables, uses), 0, MOST_ALTERNATIVES) });
}
