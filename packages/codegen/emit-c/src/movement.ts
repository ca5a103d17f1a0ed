// Writes loads and stores, and the expressions that move lanes.

import { bitWidth, narrowFloatTypes, type LaneType, type Store, type Value } from '@weft/kernel-ir';
import type { Frame } from './frame.ts';
import { halvesLoad, wideningLoad } from './instructions.ts';
import type { Machine } from './machine.ts';
import { heldAs, pieceLanes, stepsTo } from './types.ts';

const isNarrow = (type: LaneType): type is 'i8' | 'i16' => type === 'i8' || type === 'i16';

export function defineMovement(frame: Frame, value: Value): void {
  const { machine, prelude } = frame;
  const { op, type, operands, immediates } = value;
  const [[x, y], lanes, element] = [operands, pieceLanes(machine, value), heldAs(type)];
  const define = (piece: (from: number) => string): void => frame.define(value, lanes, piece);
  const splat = (scalar: string): void => {
    const piece = frame.temporary(prelude.type(element, lanes), prelude.splat(element, lanes, scalar));
    frame.bind(
      value,
      stepsTo(value.lanes, lanes).map(() => piece),
    );
  };
  switch (op) {
    case 'advance':
      return define(() => frame.address(x, y, immediates[0]));
    case 'load':
      return define((from) => load(frame, type, lanes, frame.address(x, y, bitWidth(type) / 8, from)));
    case 'loadSplat':
      return splat(
        frame.temporary(prelude.type(element), load(frame, type, 1, frame.address(x, y, bitWidth(type) / 8))),
      );
    case 'splat':
      return splat(frame.lane(x));
    case 'pack': {
      const scalars = operands.map((operand) => frame.lane(operand));
      return define((from) => `{${scalars.slice(from, from + lanes).join(', ')}}`);
    }
    case 'extract':
      return define(() => frame.slice(x, immediates[0], 1) + (type === 'i1' ? ' & 1' : ''));
    case 'shuffle':
      return define((from) => shuffle(frame, operands, immediates.slice(from, from + lanes)));
    case 'any':
      return define(() => any(frame, x));
    default:
      throw new Error(`'${op}' is not an expression`);
  }
}

function load({ machine, prelude }: Frame, type: LaneType, lanes: number, address: string): string {
  if (!isNarrow(type)) return prelude.memory(heldAs(type), lanes, address);
  return lanes === 1 ? prelude.memory(type, 1, address) : wideningLoad(prelude, machine, type, lanes, address);
}

/** Whether a value is f16 from memory, which x64 widens in one instruction. By way of words it takes three to five. */
export function isLoadedHalves({ features }: Machine, { op, lanes, operands, immediates }: Value): boolean {
  const isHalves = op === 'fromBits' && narrowFloatTypes[immediates[0]] === 'f16';
  return isHalves && lanes > 1 && operands[0].op === 'load' && features.has('f16c');
}

/** Reads the memory again. The compiler drops the first load if nothing else uses it. */
export function defineLoadedHalves(frame: Frame, value: Value): void {
  const [[pointer, index], lanes] = [value.operands[0].operands, pieceLanes(frame.machine, value)];
  frame.define(value, lanes, (from) =>
    halvesLoad(frame.prelude, frame.machine, lanes, frame.address(pointer, index, 2, from)),
  );
}

export function writeStore(frame: Frame, { pointer, index, value: stored }: Store): void {
  const { machine, prelude } = frame;
  const { type } = stored;
  // A store keeps only the low bits, so a word need not be cut down first.
  const value = stored.op === 'convert' && isNarrow(type) ? stored.operands[0] : stored;
  const [lanes, element] = [pieceLanes(machine, value), isNarrow(type) ? type : heldAs(type)];
  for (const from of stepsTo(value.lanes, lanes)) {
    const piece = frame.slice(value, from, lanes);
    const cut = isNarrow(type) && lanes > 1 ? `__builtin_convertvector(${piece}, ${prelude.type(type, lanes)})` : piece;
    frame.line(`${prelude.memory(element, lanes, frame.address(pointer, index, bitWidth(type) / 8, from))} = ${cut};`);
  }
}

/** Takes lanes from two of the operands' pieces at a time, and merges what it took. */
function shuffle(frame: Frame, operands: readonly Value[], picks: readonly number[]): string {
  const [{ lanes }] = operands;
  const width = pieceLanes(frame.machine, operands[0]);
  const holders = picks.map((pick) => pick - (pick % width));
  const pieceAt = (holder: number): string => frame.slice(operands[Math.floor(holder / lanes)], holder % lanes, width);
  const distinct = [...new Set(holders)];
  let merged = '';
  for (let at = 0; at < distinct.length; at += 2) {
    const [first, second = first] = distinct.slice(at);
    const places = picks.map((pick, lane) =>
      holders[lane] === first ? pick % width : holders[lane] === second ? width + (pick % width) : -1,
    );
    const taken = frame.shuffle(pieceAt(first), pieceAt(second), places);
    const choices = places.map((place, lane) => (place < 0 ? lane : picks.length + lane));
    merged = at === 0 ? taken : frame.shuffle(merged, taken, choices);
  }
  return merged;
}

function any(frame: Frame, mask: Value): string {
  const quarters = stepsTo(mask.lanes, 4).map((from) => frame.slice(mask, from, 4));
  const type = frame.prelude.type('i64', 2);
  const merged = frame.temporary(type, `(${type})(${quarters.join(' | ')})`);
  return `(${merged}[0] | ${merged}[1]) != 0`;
}
