// The property names of a function's arguments and results. The declarations and the loader must agree on them.

import type { TensorSpec } from '@weft/module-format';

/** One that has no name, or repeats an earlier one, is called by its position: `input0`, `output2`. */
export function keysOf(specs: readonly TensorSpec[], role: 'input' | 'output'): string[] {
  const names = new Set(specs.map(({ name }) => name));
  const unclaimed = new Set(names);
  return specs.map(({ name }, position) => {
    if (name && unclaimed.delete(name)) return name;
    let key = `${role}${position}`;
    while (names.has(key)) key += '_';
    return key;
  });
}
