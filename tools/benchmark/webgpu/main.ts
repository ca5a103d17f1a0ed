// Serves the page that sets Weft's `webgpu` target beside onnxruntime-web's WebGPU provider.
import { WeftError } from '@weft/module-format';
import { Command } from 'commander';
import { serveBenchmark } from './site.ts';

const command = new Command('benchmark:webgpu')
  .description(
    "Serve a page that times .onnx models on your GPU, with Weft and with onnxruntime-web's WebGPU provider.",
  )
  .argument('[folder]', 'holds .onnx files, or folders that each have a model.onnx; the page also takes a dropped file')
  .action(async (folder: string | undefined) => {
    const { url } = await serveBenchmark(folder);
    console.log(`Open ${url} in a browser that has WebGPU. Ctrl-C stops the server.`);
  });

await command.parseAsync().catch((error: unknown) => {
  if (!(error instanceof WeftError)) throw error;
  command.error(`error: ${error.message}`);
});
