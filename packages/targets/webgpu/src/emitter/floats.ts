// The float operations that are left to WGSL.
import type { Form, Forms } from './expressions.ts';

const infix =
  (operator: string): Form =>
  ([x, y]) =>
    `${x} ${operator} ${y}`;
const builtin =
  (name: string): Form =>
  (operands) =>
    `${name}(${operands.join(', ')})`;

export const FLOATS: Forms = {
  ...{
    add: infix('+'),
    sub: infix('-'),
    mul: infix('*'),
    div: infix('/'),
    mulAdd: builtin('fma'),
    neg: ([x]) => `-${x}`,
  },
  ...{ lt: infix('<'), le: infix('<='), abs: builtin('abs'), sqrt: builtin('sqrt') },
  ...{ floor: builtin('floor'), ceil: builtin('ceil'), trunc: builtin('trunc'), roundEven: builtin('round') },
  ...{ sin: builtin('sin'), cos: builtin('cos'), tan: builtin('tan'), atan2: builtin('atan2'), pow: builtin('pow') },
  ...{ exp: builtin('exp'), log: builtin('log'), quickExp2: builtin('exp2') },
  quickLogistic: ([x]) => `1.0 / (1.0 + exp2(${x}))`,
  eq: ([x, y], _, prelude) => (x === y ? `!${prelude.call('is_nan', x)}` : `${x} == ${y}`),
  ne: ([x, y], _, prelude) => (x === y ? prelude.call('is_nan', x) : `!(${x} == ${y})`),
};
