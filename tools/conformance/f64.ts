// Sets apart what a target without f64 cannot be expected to run.
import { readFileSync } from 'node:fs';
import type { Session } from '@weft/api';
import { isPublic, walk, type Operation, type Pass } from '@weft/ir-core';

const F64 = /f64\b/;

/** Whether a message starts with that refusal. */
export function refusesF64(message: string): boolean {
  return /^.*error: [\w-]+ has no f64$/.test(message.split('\n')[0]);
}

export function isRefusalOfF64(error: unknown): boolean {
  return error instanceof Error && refusesF64(error.message);
}

/** Whether the source itself has a type with f64 in it, as opposed to what it is lowered to. */
export async function hasF64(session: Session, path: string): Promise<boolean> {
  const text = path.endsWith('.onnx')
    ? Buffer.from(await session.fork({ flags: ['--compile-to=start'] }).compile(path))
    : readFileSync(path);
  // A scalar attribute's type is no value's. An ONNX cast to doubles need not have a typed result.
  return /[x,<]f64\b|: f64\s*(->|$)|torch\.onnx\.to = 11 /m.test(text.toString('latin1').replaceAll(/\/\/.*/g, ''));
}

function computesInF64(op: Operation): boolean {
  let found = false;
  walk(op, ({ results }) => (found ||= results.some(({ type }) => F64.test(type.text))));
  return found;
}

const eraseF64Functions: Pass = {
  name: 'erase-f64-functions',
  summary: 'Erases the public functions that compute in f64.',
  isModuleWide: true,
  run(module) {
    for (const op of module.body.operations) if (isPublic(op) && computesInF64(op)) op.erase();
  },
};

export function withoutF64Functions(session: Session): Session {
  return session.fork({ plugins: [{ name: 'without-f64', inputPasses: [eraseF64Functions] }] });
}
