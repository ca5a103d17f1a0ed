// The process that reads inputs. It answers each with its outcome.
import { getHeapStatistics } from 'node:v8';
import { LARGEST_BUFFER, refuseLargeBuffers } from './allocations.ts';
import { type Format, loadFormat } from './format.ts';

export interface Job {
  /** Of the format. */
  readonly name: string;
  readonly inputs: readonly Uint8Array[];
}

export interface Fault {
  readonly kind: 'fault';
  /** Equal for faults that seem to have one cause. */
  readonly signature: string;
  readonly details: string;
  /** Showing it again takes seconds. */
  readonly isCostly?: boolean;
}

export type Outcome = { readonly kind: 'accepted' | 'refused' } | Fault;

/** Of processor time, so that a busy machine raises no alarm. */
const MOST_SECONDS = 3;

const largeRequests: { error: Error; bytes: number }[] = [];
refuseLargeBuffers((error, bytes) => largeRequests.push({ error, bytes }));

/** Faults are told apart by their wording, less its numbers and names, and by the two innermost functions. */
function faultOf(thrown: unknown): Outcome {
  let root = thrown;
  while (root instanceof Error && root.cause) root = root.cause;
  const stack = (root instanceof Error && root.stack) || String(root);
  const wording = String(thrown)
    .replace(/^.*?(?=internal error)/, '')
    .split('\n')[0]
    .replace(/-?\d[\w.+]*|'.*'|<.*>/g, '_');
  const callers = stack.match(/(?<=^ +at (?:async |new )?)[\w.#]+(?= .*:\d+\)$)/gm) ?? [];
  const place = /call stack/.test(wording) ? '' : `in ${callers.slice(0, 2).join(', ')}`;
  return { kind: 'fault', signature: `${wording.slice(0, 160)} ${place}`, details: `${String(thrown)}\n${stack}` };
}

async function attempt(format: Format, input: Uint8Array): Promise<Outcome> {
  try {
    await format.read(input);
    return { kind: 'accepted' };
  } catch (error) {
    return format.diagnostics.some((type) => error instanceof type) ? { kind: 'refused' } : faultOf(error);
  }
}

async function watch(format: Format, input: Uint8Array): Promise<Outcome> {
  largeRequests.length = 0;
  const [start, external] = [process.cpuUsage(), getHeapStatistics().external_memory];
  const outcome = await attempt(format, input);
  const { user, system } = process.cpuUsage(start);
  const seconds = (user + system) / 1e6;
  const [request] = largeRequests;
  if (request) return request.bytes > (format.largestBuffer ?? 0) ? faultOf(request.error) : { kind: 'refused' };
  if (outcome.kind === 'fault') return outcome;
  // Node's own buffers, such as zlib's, don't come from the watched constructors.
  if (getHeapStatistics().external_memory - external > LARGEST_BUFFER) return faultOf('much memory outside the heap');
  return seconds > MOST_SECONDS
    ? { kind: 'fault', signature: 'slow', details: `${seconds} s`, isCostly: true }
    : outcome;
}

const formats = new Map<string, Format>();

process.on('message', async ({ name, inputs }: Job) => {
  const format = formats.get(name) ?? (await loadFormat(name));
  formats.set(name, format);
  const outcomes: Outcome[] = [];
  for (const input of inputs) outcomes.push(await watch(format, new Uint8Array(input)));
  process.send?.(outcomes);
});
