import * as fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { externalData, message, node, tensor, tensorType, writeModel } from '@weft/input-onnx/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { compile, createSession, tensorToNumbers, UsageError, type ModelOptions, type Source } from './index.ts';

async function run(source: Source, options: ModelOptions = {}): Promise<unknown> {
  const model = await compile(source, { threads: 1, inline: true, ...options });
  try {
    return [...tensorToNumbers((await model.run({ x: [10, 20] }))[0])];
  } finally {
    await model.dispose();
  }
}

describe('external data', () => {
  const root = fs.mkdtempSync(join(tmpdir(), 'weft-onnx-'));
  afterAll(() => fs.rmSync(root, { recursive: true }));
  const at = (path: string): string => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  const write = (path: string, bytes: Uint8Array): string => (fs.writeFileSync(at(path), bytes), at(path));
  const link = (path: string, target: string): string => (fs.symlinkSync(at(target), at(path)), at(path));

  const data = new Uint8Array(Float32Array.of(0, 1, 2).buffer);
  const modelWith = (location: string, range: object = { offset: 4, length: 8 }): Uint8Array =>
    writeModel({
      inputs: { x: tensorType([2]) },
      outputs: { y: undefined },
      initializers: [
        tensor('w', [2], externalData({ location, ...range })),
        tensor('unused', [2], externalData({ location: 'lost' })),
      ],
      nodes: [node('y = Add(x, w)')],
    });
  write('model/sub/w.bin', data);
  write('model-outside.bin', data);

  it('is found beside a path or a file URL', async () => {
    const path = write('model/a b.onnx', modelWith('./sub\\w.bin', { offset: 4 }));
    expect([await run(path), await run(pathToFileURL(path))]).toEqual([
      [11, 22],
      [11, 22],
    ]);
  });

  it('is taken by name', async () => {
    expect(await run(modelWith('w.bin'), { files: { 'w.bin': new Blob([data]) } })).toEqual([11, 22]);
    await expect(run(modelWith('w.bin'), { files: { other: data } })).rejects.toThrow(
      'not among the files given (other)',
    );
    await expect(run(modelWith('w.bin'))).rejects.toThrow("'w' has its data in 'w.bin', but the model came without");
  });

  it('is never replaced by exported parameters, whatever the source is called', async () => {
    const [path, weights] = [write('own/m.onnx', modelWith('w.irpa')), write('own/w.irpa', data)];
    const exporting = createSession([`--iree-parameter-export=${weights}`]).compile(path, { name: 'mine' });
    await expect(exporting).rejects.toThrow('would overwrite the input');
  });

  it('is fetched from beside a URL', async () => {
    const files = new Map([
      ['/m/model.onnx?download=true', modelWith('w#1')],
      ['/m/w%231', data],
    ]);
    const server = createServer(({ url = '' }, response) =>
      response.writeHead(files.has(url) ? 200 : 404).end(files.get(url)),
    );
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    try {
      const { port } = server.address() as AddressInfo;
      expect(await run(`http://127.0.0.1:${port}/m/model.onnx?download=true`)).toEqual([11, 22]);
    } finally {
      server.close();
    }
  });

  it('is found in a cache whose files are links to blobs', async () => {
    write('cache/blobs/1', modelWith('model.onnx_data'));
    write('cache/blobs/2', data);
    link('cache/snapshot/model.onnx_data', 'cache/blobs/2');
    expect(await run(link('cache/snapshot/model.onnx', 'cache/blobs/1'))).toEqual([11, 22]);
  });

  link('model/link.bin', 'model-outside.bin');
  link('model/up', '.');
  it.each([
    ['../model-outside.bin', "not a file in the model's folder"],
    ['sub/../../model-outside.bin', "not a file in the model's folder"],
    ['..\\model-outside.bin', "not a file in the model's folder"],
    [at('model-outside.bin'), "not a file in the model's folder"],
    ['link.bin', 'a symbolic link takes it out'],
    ['up/model-outside.bin', 'a symbolic link takes it out'],
    ['sub', 'not a regular file'],
    ['absent.bin', "the tensor 'w' has its data in 'absent.bin': there is no such file"],
  ])('is refused at %s', (location, fault) =>
    expect(run(write('model/m.onnx', modelWith(location)))).rejects.toThrow(fault),
  );

  it.each([
    [{ offset: 8 }, 'at bytes 8 to 16, but that file has only 12'],
    [{ length: 12 }, 'takes 8 bytes, but its data has 12'],
    [{ offset: -4 }, "has '-4' for the offset"],
  ])('is refused with %j', (range, fault) =>
    expect(run(modelWith('w', range), { files: { w: data } })).rejects.toThrow(fault),
  );
});

it('takes a line of MLIR for text, though it ends like a path', async () => {
  const text = await createSession(['--compile-to=start']).compile('module @a {} // from a.onnx');
  expect(new TextDecoder().decode(text)).toContain('module @a');
});

describe('signatures', () => {
  const adding = (x: Uint8Array, y = x): Uint8Array =>
    writeModel({
      inputs: { x, y },
      outputs: { sum: tensorType([7, 7, 7]) },
      nodes: [node('s = Softmax(x)'), node('sum = Add(s, y)')],
    });
  const named = adding(tensorType(['batch', 'width']));
  const shapesOf = async (source: Source, ...flags: string[]): Promise<string[]> => {
    const text = new TextDecoder().decode(await createSession([...flags, '--compile-to=input']).compile(source));
    return /func\.func.*/.exec(text)?.[0].match(/(?<=tensor<)[^>]*/g) ?? [];
  };

  it('keep the names of inputs, outputs and dims, and not the declared result', async () => {
    const model = await compile(adding(tensorType(['batch', 2])), { threads: 1, inline: true });
    expect(model.signature).toEqual({
      inputs: ['x', 'y'].map((name) => ({ name, type: 'f32', shape: [null, 2], dimNames: ['batch', ''] })),
      outputs: [{ name: 'sum', type: 'f32', shape: [null, 2] }],
    });
    await expect(model.run([[1, 2, 3]], [1, 2])).rejects.toThrow('expected <batch>x2xf32');
    await expect(model.run([1, 2, 3, 4], [1, 2])).rejects.toThrow("both are named 'batch'");
    await model.dispose();
  });

  it('take --dim, also as text', async () => {
    const text = await createSession(['--compile-to=start']).compile(named);
    for (const source of [named, text])
      expect(await shapesOf(source, '--dim=batch=1', '--iree-input-type=onnx')).toEqual(Array(3).fill('1x?xf32'));
  });

  it('need --input-shape for an unknown rank', async () => {
    const unranked = adding(tensorType());
    await expect(shapesOf(unranked)).rejects.toThrow(/rank of the input 'x' is unknown\n.*--input-shape=x=/);
    expect(await shapesOf(unranked, '--input-shape=x=?x3', '--input-shape=1=scalar')).toEqual([
      '?x3xf32',
      'f32',
      '?x3xf32',
    ]);
  });

  it.each(['', '?', 'None', -1])('take %j for a dim without a name', async (dim) => {
    await expect(shapesOf(adding(tensorType([dim])), '--dim=None=1')).rejects.toThrow('there are none');
    expect(await shapesOf(adding(tensorType([dim])))).toEqual(Array(3).fill('?xf32'));
  });

  it('take an optional for its tensor', async () => {
    const optional = message({ 9: message({ 1: tensorType([2]) }) });
    expect(await shapesOf(adding(optional))).toEqual(Array(3).fill('2xf32'));
  });

  it.each([
    ['--dim=bacth=1', "'bacth' is not one of the model's named dims; they are batch, width"],
    ['--dim=batch', '--dim takes NAME=SIZE'],
    ['--dim=batch=1,batch=2', "makes 'batch' both 1 and 2"],
    ['--input-shape=z=1', 'they are x, y'],
    ['--input-shape=x=1', "the input 'x' is ?x?, so it can't be 1"],
  ])('refuse %s', async (flag, fault) => {
    await expect(shapesOf(named, flag)).rejects.toThrow(fault);
    await expect(shapesOf(named, flag)).rejects.toThrow(UsageError);
  });
});
