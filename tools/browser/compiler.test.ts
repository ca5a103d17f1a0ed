import { externalData, node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { tensorBytes, tensorFromValues } from '@weft/module-format';
import { writeParameters } from '@weft/tensor-io';
import { expect, test } from 'vitest';
import { bundle, visit } from './site.ts';

/** The weights exceed the first request of a file, so that the rest is fetched by range. */
const [ROWS, DEPTH, COLUMNS] = [3, 30_000, 9];
const INT32 = 6;

test("a page's bundle leaves out the drivers that call a GPU's system library", async () => {
  const script = new TextDecoder().decode((await bundle('./compiler-page.ts')).script);
  expect(script.match(/CreateComputePipelines|cuLaunchKernel/g)).toBeNull();
  expect(script.includes('code runs only in Node; for a browser, compile for webgpu')).toBe(true);
});

test('a page compiles an ONNX model, with external data and external parameters', async (context) => {
  const matrix = (rows: number, columns: number, period: number) => {
    const values = Array.from({ length: rows * columns }, (_, at) => (at % period) - 2);
    return tensorFromValues('f32', [rows, columns], values);
  };
  const [table, weights] = [matrix(ROWS, DEPTH, 7), matrix(DEPTH, COLUMNS, 11)];
  const location = 'net.onnx_data';
  const model = writeModel({
    inputs: { row: tensorType(['batch'], INT32) },
    outputs: { y: undefined },
    initializers: [
      tensor('table', table.shape, externalData({ location })),
      tensor('weights', weights.shape, externalData({ location, offset: table.data.byteLength })),
    ],
    nodes: [node('x = Gather(table, row)'), node('y = MatMul(x, weights)')],
  });
  const files = {
    '/models/net.onnx': model,
    '/models/net.onnx_data': Buffer.concat([table, weights].map(tensorBytes)),
    '/net.safetensors': Buffer.concat(writeParameters('safetensors', Object.entries({ table, weights }))),
  };

  const lastRow = table.data.subarray(2 * DEPTH);
  const y = Array.from({ length: COLUMNS }, (_, n) =>
    lastRow.reduce((sum, x, k) => sum + x * weights.data[k * COLUMNS + n], 0),
  );
  expect(await visit(context, { page: './compiler-page.ts', files, isolated: true, ranges: true })).toEqual({
    ...{ url: y, bytes: y, file: y, exported: y, served: y, imported: y },
    withoutData: expect.stringContaining('came without its folder'),
    withoutParameters: expect.stringContaining('absent.irpa: cannot be read: the server answered 404'),
    withoutCallback: expect.stringContaining('needs the option `onParameters`'),
  });
});
