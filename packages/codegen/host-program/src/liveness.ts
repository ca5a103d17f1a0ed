// Releases each buffer register right after its last use, which is what lets memory be reused and updated in place.

import type { BufferRegister, HostBlock, Instruction } from '@weft/module-format';

/** Adds releases to a block that has none. It must release, or yield, `owned` and whatever it defines. */
export function placeReleases({ body, yields }: HostBlock, owned: readonly BufferRegister[]): HostBlock {
  const local = new Set([...owned, ...body.flatMap(definitions)]);
  const live = new Set(yields.buffers);
  const reversed: Instruction[] = [];
  const release = (buffers: readonly BufferRegister[]) => {
    for (const buffer of buffers) reversed.push({ op: 'release', buffer });
  };

  for (const instruction of body.toReversed()) {
    const defined = definitions(instruction);
    release(defined.filter((buffer) => !live.has(buffer)));
    const moved = 'initial' in instruction ? instruction.initial.buffers : [];
    for (const buffer of [...defined, ...moved]) live.add(buffer);
    const dying = [...new Set(uses(instruction))].filter((buffer) => local.has(buffer) && !live.has(buffer));
    for (const buffer of dying) live.add(buffer);
    // A branch runs at most once, so it takes over the buffers that die in it. A loop only borrows them.
    if (instruction.op !== 'if') release(dying);
    reversed.push(placeWithin(instruction, dying));
  }
  release(owned.filter((buffer) => !live.has(buffer)));
  return { body: reversed.reverse(), yields };
}

function placeWithin(instruction: Instruction, dying: readonly BufferRegister[]): Instruction {
  switch (instruction.op) {
    case 'if': {
      const { ifTrue, ifFalse } = instruction;
      return { ...instruction, ifTrue: placeReleases(ifTrue, dying), ifFalse: placeReleases(ifFalse, dying) };
    }
    case 'for':
      return { ...instruction, loop: placeReleases(instruction.loop, instruction.results.buffers) };
    case 'while': {
      const before = placeReleases(instruction.before, instruction.carried.buffers);
      return { ...instruction, before, after: placeReleases(instruction.after, instruction.results.buffers) };
    }
    default:
      return instruction;
  }
}

function definitions(instruction: Instruction): readonly BufferRegister[] {
  if (instruction.op === 'alloc' || instruction.op === 'view' || instruction.op === 'load') return [instruction.result];
  return 'results' in instruction ? instruction.results.buffers : [];
}

/** Includes the uses in nested blocks. */
function uses(instruction: Instruction): readonly BufferRegister[] {
  switch (instruction.op) {
    case 'view':
    case 'store':
    case 'read':
      return [instruction.source];
    case 'own':
      return [instruction.buffer];
    case 'fetch':
      return [instruction.target];
    case 'trace':
      return instruction.values.flatMap((value) => ('buffer' in value ? value.buffer : []));
    case 'dispatch':
      return instruction.bindings;
    case 'if':
      return [...instruction.ifTrue.body, ...instruction.ifFalse.body].flatMap(uses);
    case 'for':
      return instruction.loop.body.flatMap(uses);
    case 'while':
      return [...instruction.before.body, ...instruction.after.body].flatMap(uses);
    default:
      return [];
  }
}
