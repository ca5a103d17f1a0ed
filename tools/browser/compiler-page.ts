// A page's script: it takes /models/net.onnx along each route that a browser has, and writes the results into the page.
import { compile, createSession, load, tensorToNumbers, type Model } from '@weft/api';

const blobAt = async (url: string): Promise<Blob> => (await fetch(url)).blob();
const [onnx, data] = await Promise.all(['/models/net.onnx', '/models/net.onnx_data'].map(blobAt));

async function resultOf(loading: Promise<Model>): Promise<number[] | string> {
  try {
    const model = await loading;
    const [result] = await model.run({ row: [2] }).finally(() => model.dispose());
    return tensorToNumbers(result);
  } catch (error) {
    return String(error);
  }
}

const exported: Record<string, Blob> = {};
const exporting = (file: string, ...flags: string[]): Promise<Uint8Array> =>
  createSession([`--iree-parameter-export=net=${file}`, ...flags]).compile('models/net.onnx', {
    onParameters: (name, contents) => void (exported[name] = contents),
  });
const [module, text] = [
  await exporting('a.irpa'),
  await exporting('b.safetensors', '--compile-to=global-optimization'),
];
const files = { 'net.onnx_data': data };

const results = {
  url: await resultOf(compile('models/net.onnx', { threads: 2, parallelThreshold: 0 })),
  bytes: await resultOf(compile(await onnx.arrayBuffer(), { files })),
  file: await resultOf(compile(new File([onnx], 'net.onnx'), { files })),
  exported: await resultOf(load(module, { parameters: { net: exported['a.irpa'] } })),
  served: await resultOf(load(module, { parameters: 'net=/net.safetensors' })),
  imported: await resultOf(
    compile(text, { flags: ['--iree-parameter-import=b.safetensors'], openParameters: (name) => exported[name] }),
  ),
  withoutData: await resultOf(compile(onnx)),
  withoutParameters: await resultOf(load(module, { parameters: 'absent.irpa' })),
  withoutCallback: await resultOf(compile(onnx, { files, flags: ['--iree-parameter-export=a.irpa'] })),
};

const report = document.createElement('output');
report.textContent = JSON.stringify(results);
document.body.append(report);
