// The named ops of linalg. Only inputs hold them: each becomes the `linalg.generic` that its structure describes.
import { AffineMap, attr, defineOp, plural } from '@weft/ir-core';
import type { Codec, Directive, Fields, OpDefinition, Operation } from '@weft/ir-core';
import { typesOf, verifyTypes } from '@weft/dialect-standard';
import { operandGroupFormat, properties, resultTypesFormat } from './destination-style.ts';
import { rankOf, verifyAccesses } from './indexing.ts';
import { CONTRACTIONS, convolutionFormula, CONVOLUTIONS, ELEMENTWISE_KINDS, mapsOf } from './named-structure.ts';
import { poolingFormula, POOLINGS } from './named-structure.ts';
import type { Computation, ElementwiseKind, NamedStructure } from './named-structure.ts';
import { mapLikeOps } from './map-like-ops.ts';

/** The word in an attribute such as `#linalg.type_fn<cast_unsigned>`. */
function keyword<Word extends string>(name: string, words: readonly Word[]): Codec<Word> {
  return {
    description: `one of ${words.join(', ')}`,
    decode: (a) => words.find((word) => a.kind === 'opaque' && a.body === word),
    encode: (body) => ({ kind: 'opaque', name, body }),
  };
}

const KINDS = Object.keys(ELEMENTWISE_KINDS) as ElementwiseKind[];

const attributes = {
  indexing_maps: attr.optional(attr.arrayOf(attr.affineMap)),
  cast: attr.optional(keyword('linalg.type_fn', ['cast_signed', 'cast_unsigned'])),
  strides: attr.withDefault(attr.integers, []),
  dilations: attr.withDefault(attr.integers, []),
  kind: attr.optional(keyword('linalg.elementwise_kind', KINDS)),
  /** What older MLIR has for `kind`. */
  fun: attr.optional(keyword('linalg.binary_fn', KINDS)),
};

type NamedFields = Fields<{ inputs: 'many'; outputs: 'many' }, typeof attributes>;

/** `<add>`, or in older MLIR `kind=#linalg.elementwise_kind<add>`. */
const kindFormat: Directive<NamedFields> = {
  attributes: ['kind'],
  parse(parser, { fields }) {
    if (parser.acceptAll(['kind', '='])) fields.kind = attr.parseWith(attributes.kind, parser);
    else fields.kind = KINDS.find((kind) => parser.acceptAll(['<', kind, '>']));
  },
  print: (printer, { kind }) => kind && printer.token(`<${kind}>`),
};

interface Meaning extends Pick<NamedStructure, 'computation' | 'isUnsigned'> {
  readonly inputCount: number;
  /** Unless the op has `indexing_maps`. */
  readonly maps: readonly AffineMap[];
}

const structures = new Map<OpDefinition, (op: Operation) => NamedStructure>(mapLikeOps);

function defineNamedOp(name: string, meaningOf: (fields: NamedFields) => Meaning): void {
  const structureOf = (fields: NamedFields): NamedStructure => {
    const { maps, computation, isUnsigned = fields.cast === 'cast_unsigned' } = meaningOf(fields);
    return { ...fields, maps: fields.indexing_maps ?? maps, computation, isUnsigned };
  };
  const definition = defineOp({
    name: `linalg.${name}`,
    operands: { inputs: 'many', outputs: 'many' },
    attributes,
    results: 'many',
    // The generic form spells out the body, which the name implies.
    regions: 'many',
    traits: ['pure'],
    format: [
      kindFormat,
      properties,
      '[ `indexing_maps` `=` $indexing_maps ] attr-dict',
      operandGroupFormat('ins', 'inputs'),
      operandGroupFormat('outs', 'outputs'),
      resultTypesFormat,
    ],
    verify(fields, op) {
      const { inputs, outputs, strides, dilations, kind, fun } = fields;
      if (/^(elemwise|elementwise)/.test(name) && !(kind ?? fun)) return 'needs a kind';
      if (outputs.length !== 1) return 'takes one output';
      const { inputCount, maps } = meaningOf(fields);
      if (inputs.length !== inputCount) return `takes ${plural(inputCount, 'input')}`;
      const spatial = maps.at(0)?.positions.filter((position) => position < 0).length;
      if ([strides, dilations].some((steps) => steps.some((step) => step < 1 || steps.length !== spatial)))
        return 'needs a positive stride and dilation for each spatial axis';
      return (
        verifyTypes('results', op.results, typesOf(outputs)) ?? verifyAccesses(op.operands, structureOf(fields).maps)
      );
    },
  });
  structures.set(definition, (op) => structureOf(definition.read(op)));
}

function byFormula(formula: string, computation: Computation, fields: NamedFields): Meaning {
  const maps = mapsOf(formula, fields);
  return { maps, computation, inputCount: maps.length - 1 };
}

/** A scalar input serves every element. */
function elementwise({ inputs, outputs }: NamedFields, operation?: ElementwiseKind): Meaning {
  const rank = rankOf(outputs[0]);
  return {
    maps: [...inputs, ...outputs].map((value) => AffineMap.identity(rank, rankOf(value) > 0 ? rank : 0)),
    computation: operation ? { kind: 'elementwise', operation } : { kind: 'copy' },
    inputCount: operation ? ELEMENTWISE_KINDS[operation] : 1,
  };
}

const PRODUCT: Computation = { kind: 'product' };

for (const [name, formula] of Object.entries(CONTRACTIONS))
  defineNamedOp(name, (fields) => byFormula(formula, PRODUCT, fields));
defineNamedOp('contract', () => ({ maps: [], computation: PRODUCT, inputCount: 2 }));
for (const name of CONVOLUTIONS) defineNamedOp(name, (fields) => byFormula(convolutionFormula(name), PRODUCT, fields));
for (const name of POOLINGS) {
  defineNamedOp(name, (fields) => {
    const { formula, combiner } = poolingFormula(name);
    return { ...byFormula(formula, { kind: 'window', combiner }, fields), isUnsigned: name.endsWith('unsigned') };
  });
}
for (const kind of KINDS) defineNamedOp(kind.replace('_signed', ''), (fields) => elementwise(fields, kind));
for (const name of ['elementwise', 'elemwise_unary', 'elemwise_binary'])
  defineNamedOp(name, (fields) => elementwise(fields, fields.kind ?? fields.fun));
defineNamedOp('fill_rng_2d', (fields) => byFormula(',,->mn', { kind: 'random' }, fields));
defineNamedOp('copy', (fields) => elementwise(fields));

export const namedOps: readonly OpDefinition[] = [...structures.keys()];

/** Undefined unless `op` is a named op. */
export function namedStructureOf(op: Operation): NamedStructure | undefined {
  return structures.get(op.definition)?.(op);
}
