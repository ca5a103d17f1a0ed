import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { describeWrongFile, recogniseFile } from './file-kinds.ts';
import { writeModule } from './write-module.ts';

const bytesOf = (text: string) => Buffer.from(text, 'latin1');
const zipOf = (firstName: string) => `PK\x03\x04${'\0'.repeat(26)}${firstName}\x01\0`;

test.each([
  ['empty', ''],
  ['git-lfs', 'version https://git-lfs.github.com/spec/v1\noid sha256:0\n'],
  ['web-page', '\xef\xbb\xbf\r\n<!DOCTYPE html><html>'],
  ['web-page', '<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>'],
  ['json', '{"error":"Invalid credentials"}'],
  ['mlir-bytecode', 'ML\xefR\x0dStableHLO'],
  ['pickle', '\x80\x02\x8a\x0a'],
  ['pickle', zipOf('model/data.pkl')],
  ['npz', zipOf('image.npy')],
  ['zip', zipOf('model.onnx')],
  ['vmfb', zipOf('module.fb')],
  ['vmfb', '\xd4\x01\0\0\x08\0\0\0IREEX'],
  ['gzip', gzipSync('model').toString('latin1')],
  ['gguf', 'GGUF\x03\0\0\0'],
  ['tflite', '\x1c\0\0\0TFL3'],
  ['ort', '\x14\0\0\0ORTM'],
  ['weft', String.fromCharCode(...writeModule([]))],
  ['npy', '\x93NUMPY\x01\0'],
  ['irpa', 'IRPA\0\0'],
  // The size of its index is also how a pickle begins.
  ['safetensors', '\x80\x02\0\0\0\0\0\0{"a":'],
  [undefined, 'module @jit_f {'],
  [undefined, '{-# dialect_resources: {} #-}'],
  [undefined, '// IREE'],
  [undefined, '\x08\x09\x12\x07pytorch'],
])('recognises %s (%#)', (kind, text) => expect(recogniseFile(bytesOf(text))?.kind).toBe(kind));

test('a wrong file is described by what it is, or else with general advice', () => {
  const describe = (text: string) => describeWrongFile('a module', bytesOf(text), 'compile it');
  expect(describe('')).toBe('not a module: it is empty; download or export it again');
  expect(describe('func.func')).toBe('not a module; compile it');
});
