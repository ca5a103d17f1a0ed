// The math dialect.
import { binaryOp, unaryOp } from './scalar-ops.ts';

export const absi = unaryOp('math.absi', 'integer');
export const ctlz = unaryOp('math.ctlz', 'integer');
export const cttz = unaryOp('math.cttz', 'integer');
export const ctpop = unaryOp('math.ctpop', 'integer');

export const absf = unaryOp('math.absf', 'float');
export const floor = unaryOp('math.floor', 'float');
export const ceil = unaryOp('math.ceil', 'float');
export const trunc = unaryOp('math.trunc', 'float');
/** Halves round away from zero. */
export const round = unaryOp('math.round', 'float');
export const roundeven = unaryOp('math.roundeven', 'float');
export const sqrt = unaryOp('math.sqrt', 'float');
export const rsqrt = unaryOp('math.rsqrt', 'float');
export const cbrt = unaryOp('math.cbrt', 'float');
export const exp = unaryOp('math.exp', 'float');
export const expm1 = unaryOp('math.expm1', 'float');
export const log = unaryOp('math.log', 'float');
export const log1p = unaryOp('math.log1p', 'float');
export const tanh = unaryOp('math.tanh', 'float');
export const erf = unaryOp('math.erf', 'float');
export const erfc = unaryOp('math.erfc', 'float');
export const sin = unaryOp('math.sin', 'float');
export const cos = unaryOp('math.cos', 'float');
export const tan = unaryOp('math.tan', 'float');

export const atan2 = binaryOp('math.atan2', 'float');
export const powf = binaryOp('math.powf', 'float');
export const copysign = binaryOp('math.copysign', 'float');
