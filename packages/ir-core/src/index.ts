export * as attr from './attribute-codecs.ts';
export type { Codec, OptionalCodec } from './attribute-codecs.ts';
export { scalarAttribute, type Attribute, type Attributes, type ScalarAttribute } from './attributes.ts';
export { Builder } from './builder.ts';
export { moduleOp } from './builtin.ts';
export { DenseElements } from './dense-elements.ts';
export * from './diagnostics.ts';
export { eliminateCommonSubexpressions, StructuralKeys } from './equivalence.ts';
export { checkInlinedSize } from './inlined-size.ts';
export { checkLimit, LIMITS } from './limits.ts';
export * from './location.ts';
export {
  defineOp,
  type Dialect,
  type Fields,
  type FieldsOf,
  type Op,
  type OpDefinition,
  type OpParts,
  type Trait,
  type WithOmittable,
} from './op-definition.ts';
export { Block, Operation, Region, Value, type Use } from './operation.ts';
export { defineOption, namesOf, Options, type Option } from './options.ts';
export { runPasses, type Pass, type PassContext, type PassManagerSettings, type Pipeline } from './pass.ts';
export { pattern, removeDeadCode, rewriteGreedily, type Pattern } from './rewriter.ts';
export { floatFromBits, floatToBits, roundFloat, type ScalarValue } from './scalar-storage.ts';
export * from './symbol-table.ts';
export { AffineMap, loop, loopsIn } from './symbolic/affine-map.ts';
export * as dims from './symbolic/dim.ts';
export type { Dim } from './symbolic/dim.ts';
export { ShapeAnalysis, type SymbolSource } from './symbolic/shape-analysis.ts';
export { AttributeParser } from './text/attribute-parser.ts';
export { attributeText, symbolText } from './text/attribute-text.ts';
export type { Directive, Format, ParseState } from './text/format.ts';
export { parse, type ArgumentDeclaration, type Parser } from './text/parser.ts';
export { SPLIT_MARKER, splitSource } from './split-source.ts';
export { printInParts } from './text/print-in-parts.ts';
export { print, type Printer, type PrintOptions } from './text/printer.ts';
export type { TypeParser } from './text/type-parser.ts';
export * from './traversal.ts';
export * from './types.ts';
export { UnsupportedOps } from './unsupported-ops.ts';
export { verify } from './verifier.ts';
export type { Capabilities, InputType, Plugin, SourceFolder, SourceFormat, Target, TargetContext } from './plugin.ts';
