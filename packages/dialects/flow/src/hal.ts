// The hal ops with which IREE wraps a function for its own runtime. Input conversion unwraps it again.
import { attr, defineOp, type Directive } from '@weft/ir-core';
import { typesOf } from '@weft/dialect-standard';
import { resultType, sourceType, verifySizes } from './sized-type.ts';

const name: Directive<{ name: string | undefined }> = {
  attributes: ['name'],
  parse: (parser, { fields }) => (fields.name = parser.peek('"') ? parser.string() : undefined),
  print: (printer, _, { attributes }) => attributes.name && printer.token(printer.attributeText(attributes.name)),
};

/** The tensor in a `!hal.buffer_view`. */
export const tensorImport = defineOp({
  name: 'hal.tensor.import',
  operands: { source: 'one', resultSizes: 'many', fence: 'optional' },
  attributes: { name: attr.optional(attr.string) },
  format: ['[ `wait` `(` $fence `)` `=>` ] $source', name, '`:` type($source) `->`', resultType, 'attributes-dict'],
  verify: ({ resultSizes }, op) => verifySizes(resultSizes, op.results),
});

export const tensorExport = defineOp({
  name: 'hal.tensor.export',
  operands: { source: 'one', sourceSizes: 'many' },
  attributes: { name: attr.optional(attr.string) },
  format: ['$source', name, '`:`', sourceType, '`->` type(results) attributes-dict'],
  verify: ({ source, sourceSizes }) => verifySizes(sourceSizes, [source]),
});

/** Gives its tensors, and signals the fence once they are ready. */
export const tensorBarrier = defineOp({
  name: 'hal.tensor.barrier',
  operands: { sources: 'many', fence: 'one' },
  results: 'many',
  format: '`join` `(` $sources `:` type($sources) `)` `=>` $fence `:` type($fence) attributes-dict',
  infer: ({ sources }) => typesOf(sources),
});

export const bufferViewDim = defineOp({
  name: 'hal.buffer_view.dim',
  operands: { source: 'one' },
  attributes: { index: attr.integer },
  format: '`<` $source `:` type($source) `>` `[` $index `]` `:` type(results) attributes-dict',
});

export const devicesGet = defineOp({
  name: 'hal.devices.get',
  operands: { position: 'one' },
  traits: ['pure'],
  format: '$position attr-dict `:` type(results)',
});

export const fenceCreate = defineOp({
  name: 'hal.fence.create',
  operands: { device: 'one' },
  attributes: { flags: attr.any },
  traits: ['pure', 'allocates'],
  format: '`device` `(` $device `:` type($device) `)` `flags` `(` $flags `)` `:` type(results) attributes-dict',
});

/** Gives a status, which is 0 for success. */
export const fenceAwait = defineOp({
  name: 'hal.fence.await',
  operands: { timeout: 'one', fences: 'many' },
  attributes: { flags: attr.optional(attr.any) },
  format: `\`until\` \`(\` \`[\` $fences \`]\` \`)\` \`timeout_millis\` \`(\` $timeout \`)\` [ \`flags\` \`(\` $flags \`)\` ]
    \`:\` type(results) attributes-dict`,
});
