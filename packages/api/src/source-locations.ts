// Sources that are named by a path or a URL.
import { Session, type CompileOptions, type PipelineOptions } from '@weft/compiler';
import { checkLimit } from '@weft/ir-core';
import { toByteSource, type ByteSource } from '@weft/module-format';
import { openLocation } from '@weft/runtime/internal';
import { filesBeside } from './files-beside.ts';

/** A model's text or bytes, or where it is: a URL, or a string of one line that ends in .onnx or .mlir. */
export type Source = string | URL | Uint8Array | ArrayBuffer | Blob;

type Whereabouts = Pick<CompileOptions, 'name' | 'files'>;

/** A line of MLIR text could end so only in a comment after its braces. */
const LOCATION = /^(?:(?:https?|file|blob):\S+|(?!.*\{.*\/\/).*\.(?:onnx|mlir)(?:\?\S*)?)$/i;

/** As servers have it. On a long line of MLIR text, the pattern would take quadratic time. */
const LONGEST_LOCATION = 8192;

/**
 * As a plain session, but a source may also be a Blob, or be named by its location. A fork takes such a source, so that
 * flags which are set while it is read don't affect it.
 */
export class LocatingSession extends Session {
  override async compile(source: Source, options: CompileOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    if (!needsReading(source)) return super.compile(source, options);
    const [unchanging, { bytes, ...whereabouts }] = [this.fork(), await read(source, options)];
    return unchanging.compile(bytes, { ...options, ...whereabouts });
  }

  override async runPipeline(
    source: Source,
    pipeline: string,
    options: PipelineOptions = {},
  ): Promise<Uint8Array<ArrayBuffer>> {
    if (!needsReading(source)) return super.runPipeline(source, pipeline, options);
    const [unchanging, { bytes, ...whereabouts }] = [this.fork(), await read(source, options)];
    return unchanging.runPipeline(bytes, pipeline, { ...options, ...whereabouts });
  }
}

function needsReading(source: Source): source is Blob | URL | (string & { readonly isLocation: true }) {
  if (typeof source === 'string') return source.length <= LONGEST_LOCATION && LOCATION.test(source);
  return source instanceof Blob || source instanceof URL;
}

async function readWhole(file: ByteSource): Promise<Uint8Array> {
  checkLimit('sourceBytes', file.size, () => file.name ?? 'the source');
  return file.read(0, file.size);
}

async function read(
  source: Blob | URL | string,
  { name, files }: Whereabouts,
): Promise<Whereabouts & { bytes: Uint8Array }> {
  if (source instanceof Blob) {
    const file = toByteSource(source);
    return { bytes: await readWhole(file), name: name ?? file.name, files };
  }
  const file = await openLocation(source);
  return {
    bytes: await readWhole(file).finally(file.close),
    name: name ?? String(source).replace(/^(data:[^,]*).*/s, '$1'),
    files: files ?? filesBeside(source),
  };
}
