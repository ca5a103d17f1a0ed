// Mutators of JSON that keep it well formed, so that its mutants get past the parser to what uses them.
import type { Random } from '../random.ts';
import { EXTREME_INTEGERS } from './byte-mutators.ts';
import type { Mutator } from './format.ts';

type Container = Record<string, unknown>;

/** A value, by what holds it. */
interface Slot {
  readonly parent: Container;
  readonly key: string;
}

const ODD_VALUES = [
  null,
  true,
  0.5,
  -0,
  1e308,
  '',
  '__proto__',
  'constructor',
  'toString',
  '9'.repeat(200),
  [],
  {},
  [[]],
];

function slotsOf(root: unknown): Slot[] {
  const slots: Slot[] = [];
  for (const pending = [root]; pending.length > 0;) {
    const parent = pending.pop();
    if (typeof parent !== 'object' || parent === null) continue;
    for (const [key, value] of Object.entries(parent)) {
      slots.push({ parent: parent as Container, key });
      pending.push(value);
    }
  }
  return slots;
}

function parsed(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

function nearby(value: number, random: Random): number {
  return random.pick([value + 1, value - 1, 2 * value, random.between(0, 12), Number(random.pick(EXTREME_INTEGERS))]);
}

function change({ parent, key }: Slot, kin: readonly Slot[], random: Random): void {
  const value = parent[key];
  const relative = random.pick(kin);
  const borrowed = structuredClone(relative.parent[relative.key]);
  const roll = random.between(0, 9);
  if (roll === 0) parent[key] = structuredClone(random.pick(ODD_VALUES));
  else if (roll === 1) delete parent[key];
  else if (typeof value === 'number') parent[key] = nearby(value, random);
  else if (typeof value === 'string' && /^-?\d+$/.test(value))
    parent[key] = String(BigInt(nearby(Number(value), random) | 0) * random.pick([1n, 1n, ...EXTREME_INTEGERS]));
  else if (Array.isArray(value) && value.length > 0 && random.chance(0.7)) {
    const [from, to] = [0, 0].map(() => random.between(0, value.length - 1));
    value.splice(to, random.between(0, 1), ...(random.chance(0.7) ? [structuredClone(value[from])] : []));
  } else parent[key] = borrowed;
}

/** Changes one value. Rare fields are as likely as common ones, and a value is often borrowed from a field of the same name. */
export const changeJson: Mutator = (input, random, other) => {
  const root = parsed(input);
  const slots = slotsOf(root);
  if (slots.length === 0) return input;
  const nameOf = ({ parent, key }: Slot) => (Array.isArray(parent) ? '[]' : key);
  const name = random.chance(0.5) ? random.pick([...new Set(slots.map(nameOf))]) : nameOf(random.pick(slots));
  const named = (among: Slot[]) => among.filter((slot) => nameOf(slot) === name);
  const candidates = named(slots);
  change(random.pick(candidates), [...candidates, ...named(random.chance(0.3) ? slotsOf(parsed(other)) : [])], random);
  return Buffer.from(JSON.stringify(root));
};

/** Applies a mutator to the bytes that follow a little-endian length of `width` bytes at `start`, and mends the length. */
export function withinSized(start: number, width: 2 | 4 | 8, mutator: Mutator): Mutator {
  const split = (bytes: Uint8Array) => {
    const end = start + width + bytes.subarray(start, start + width).reduceRight((sum, byte) => sum * 256 + byte, 0);
    return [bytes.subarray(0, start), bytes.subarray(start + width, end), bytes.subarray(end)];
  };
  return (input, random, other) => {
    const [head, body, tail] = split(input);
    const changed = mutator(body, random, split(other)[1]);
    const length = new Uint8Array(BigUint64Array.of(BigInt(changed.length)).buffer, 0, width);
    return Buffer.concat([head, length, changed, tail]);
  };
}
