// The .weft container, element types and tensors.

export { toByteSource } from './byte-source.ts';
export type { ByteSource, ModuleSource } from './byte-source.ts';
export { checksum } from './checksum.ts';
export { closestMatch } from './closest-match.ts';
export * from './element-type.ts';
export * from './error.ts';
export * from './file-kinds.ts';
export { toUtf8 } from './text-files.ts';
export * from './gpu-code.ts';
export * from './host-program.ts';
export { align, FORMAT_VERSION } from './layout.ts';
export type { Segment, StoredTarget } from './layout.ts';
export * from './narrow-float.ts';
export * from './parameters.ts';
export { PIECE_SIZE, piecesOf, piecesOfStream } from './pieces.ts';
export * from './read-module.ts';
export * from './target-program.ts';
export * from './tensor.ts';
export * from './write-module.ts';
