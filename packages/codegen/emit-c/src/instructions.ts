// The vector operations that C has no operator for. They are inline assembly, which gcc and clang both read, where their
// built-in functions differ and change from one release to the next.

import { bitWidth, isFloat, isInteger, narrowFloatTypes, type Expression, type LaneType } from '@weft/kernel-ir';
import { registerBits, type Machine } from './machine.ts';
import type { Prelude } from './prelude.ts';
import { heldAs, type HeldElement } from './types.ts';

/** Assembly whose result is `%0`, and whose operands are `%1` and on. */
export interface Instruction {
  readonly text: string;
  /** The operand that `%0` starts as. */
  readonly tied?: number;
  /** Whether `%0` is written before every operand has been read. */
  readonly isEarly?: boolean;
  /** A register that it uses for itself. */
  readonly spoils?: string;
}

type Table = Partial<Record<string, Instruction | false>>;

/** An expression's key in the tables. Of the narrow floats, only f16 has instructions. */
function keyOf({ op, operands: [{ type }], immediates }: Expression): string {
  if (op !== 'toBits' && op !== 'fromBits') return op;
  return narrowFloatTypes[immediates[0]] === 'f16' && type !== 'f64' ? op : '';
}

function x86Instructions(machine: Machine, type: LaneType, lanes: number): Table {
  const has = (feature: string): boolean => machine.features.has(feature);
  const [isEvex, prefix] = [registerBits(machine) === 512, has('avx') ? 'v' : ''];
  /** SSE overwrites its first operand. */
  const binary = (mnemonic: string, first = 1, second = 2): Instruction =>
    has('avx')
      ? { text: `v${mnemonic} %${second}, %${first}, %0` }
      : { text: `${mnemonic} %${second}, %0`, tied: first };
  /** The name of the lower half of a register. */
  const half = (operand: number): string => `%${lanes === 16 ? 't' : 'x'}${operand}`;
  if (isFloat(type)) {
    const suffix = type === 'f32' ? 'ps' : 'pd';
    const round = (mode: number): Instruction | false =>
      has('sse4.1') && { text: `${isEvex ? 'vrndscale' : `${prefix}round`}${suffix} $${8 + mode}, %1, %0` };
    return {
      pickMin: binary(`min${suffix}`, 2, 1),
      pickMax: binary(`max${suffix}`, 2, 1),
      sqrt: { text: `${prefix}sqrt${suffix} %1, %0` },
      ...{ roundEven: round(0), floor: round(1), ceil: round(2), trunc: round(3) },
      toBits: has('f16c') && { text: `vcvtps2ph $0, %1, ${half(0)}; vpmovsxwd ${half(0)}, %0` },
    };
  }
  const upper = lanes === 8 ? 'vextracti128 $1, %1, %x0; vpackssdw %x0, %x1, %x0' : 'vpackssdw %1, %1, %0';
  const narrow = isEvex ? `vpmovdw %1, ${half(0)}` : upper;
  const dot = isEvex ? has('avx512vnni') && 'vpdpbusd' : has('avxvnni') && '%{vex%} vpdpbusd';
  const [size, isOrdered] = type === 'i64' ? ['q', isEvex] : ['d', has('sse4.1')];
  return {
    min: isOrdered && binary(`pmins${size}`),
    max: isOrdered && binary(`pmaxs${size}`),
    minU: isOrdered && binary(`pminu${size}`),
    maxU: isOrdered && binary(`pmaxu${size}`),
    dotHalves: type === 'i32' && binary('pmaddwd'),
    dotBytes: type === 'i32' && dot && { text: `${dot} %1, %2, %0`, tied: 3 },
    fromBits: has('f16c') && { text: `${narrow}; vcvtph2ps ${half(0)}, %0`, isEarly: true },
  };
}

function armInstructions({ features }: Machine, type: LaneType): Table {
  const shape = bitWidth(type) === 64 ? '2d' : '4s';
  const unary = (mnemonic: string): Instruction => ({ text: `${mnemonic} %0.${shape}, %1.${shape}` });
  const binary = (mnemonic: string): Instruction => ({ text: `${unary(mnemonic).text}, %2.${shape}` });
  if (isFloat(type)) {
    return {
      ...{ min: binary('fmin'), max: binary('fmax'), sqrt: unary('fsqrt'), round: unary('frinta') },
      ...{ roundEven: unary('frintn'), floor: unary('frintm'), ceil: unary('frintp'), trunc: unary('frintz') },
      toBits: { text: 'fcvtn %0.4h, %1.4s\\n sxtl %0.4s, %0.4h' },
    };
  }
  if (type === 'i64') return {};
  return {
    ...{ min: binary('smin'), max: binary('smax'), minU: binary('umin'), maxU: binary('umax') },
    dotHalves: {
      text: 'smull2 v31.4s, %1.8h, %2.8h\\n smull %0.4s, %1.4h, %2.4h\\n addp %0.4s, %0.4s, v31.4s',
      spoils: 'v31',
    },
    dotBytes: features.has('dotprod') && { text: 'sdot %0.4s, %1.16b, %2.16b', tied: 3 },
    fromBits: { text: 'xtn %0.4h, %1.4s\\n fcvtl %0.4s, %0.4h' },
  };
}

/** The instruction for a lane-wise expression on pieces of so many lanes, if the machine has one. */
export function instructionFor(machine: Machine, expression: Expression, lanes: number): Instruction | undefined {
  const [{ type }] = expression.operands;
  if (lanes === 1 || !(isFloat(type) || isInteger(type))) return undefined;
  const isArm = machine.architecture === 'aarch64';
  const table = isArm ? armInstructions(machine, type) : x86Instructions(machine, type, lanes);
  return table[keyOf(expression)] || undefined;
}

const registerClass = (machine: Machine): string =>
  machine.architecture === 'aarch64' ? 'w' : registerBits(machine) === 512 ? 'v' : 'x';

/** Declares a macro that applies an instruction to pieces, and gives its name. */
export function instructionMacro(
  prelude: Prelude,
  machine: Machine,
  { op, type, operands }: Expression,
  lanes: number,
  { text, tied, isEarly, spoils }: Instruction,
): string {
  const result = prelude.type(heldAs(type), lanes);
  const name = `${op}_${result}`;
  return prelude.declare(name, () => {
    const [register, parameters] = [registerClass(machine), ['a', 'b', 'c'].slice(0, operands.length)];
    const inputs = parameters.map((parameter, at) => `"${at + 1 === tied ? 0 : register}"(${parameter})`);
    const output = `"=${isEarly ? '&' : ''}${register}"(r)`;
    return `#define ${name}(${parameters.join(', ')}) ({ ${result} r; __asm__("${text}" : ${output} : ${inputs.join(', ')}${spoils ? ` : "${spoils}"` : ''}); r; })`;
  });
}

/** How `dotBytes` reads its second operand. */
export function byteReadingOf(machine: Machine): 'signed' | 'unsigned' | 'inexactly' {
  if (machine.architecture === 'aarch64') return armInstructions(machine, 'i32').dotBytes ? 'signed' : 'inexactly';
  return x86Instructions(machine, 'i32', registerBits(machine) / 32).dotBytes ? 'unsigned' : 'inexactly';
}

/** Whether the processor can multiply and add with one rounding. */
export function hasFusedMultiplyAdd({ architecture, features }: Machine): boolean {
  return architecture === 'aarch64' || features.has('fma');
}

/** Declares a macro for `a * b + c`. It is not assembly, so that the compiler may choose among the instruction's forms. */
export function multiplyAddMacro(prelude: Prelude, machine: Machine, element: HeldElement, lanes: number): string {
  const isSingle = element === 'f32';
  if (lanes === 1) return isSingle ? '__builtin_fmaf' : '__builtin_fma';
  const name = `mulAdd_${prelude.type(element, lanes)}`;
  const [x86, bits] = [`__builtin_ia32_vfmadd${isSingle ? 'ps' : 'pd'}`, lanes * bitWidth(element)];
  const onX86 = bits === 512 ? `${x86}512_mask(a, b, c, -1, 4)` : `${x86}${bits === 256 ? bits : ''}(a, b, c)`;
  const onArm = `__builtin_aarch64_fma${isSingle ? 'v4sf' : 'v2df'}(a, b, c)`;
  return prelude.declare(name, () =>
    [
      '#ifdef __clang__',
      `#define ${name}(a, b, c) ({ _Pragma("clang fp contract(on)") a * b + c; })`,
      '#else',
      `#define ${name}(a, b, c) ${machine.architecture === 'aarch64' ? onArm : onX86}`,
      '#endif',
    ].join('\n'),
  );
}

/** Loads bytes or halves into words. gcc would take several instructions for it. */
export function wideningLoad(prelude: Prelude, machine: Machine, type: 'i8' | 'i16', lanes: number, address: string) {
  const [result, source] = [prelude.type('i32', lanes), prelude.memory(type, lanes, address)];
  if (!machine.features.has('sse4.1')) return `__builtin_convertvector(${source}, ${result})`;
  const mnemonic = `${machine.features.has('avx') ? 'v' : ''}pmovsx${type === 'i8' ? 'b' : 'w'}d`;
  return `${loadMacro(prelude, machine, mnemonic, result)}(${source})`;
}

/** Loads f16 into f32, with F16C. */
export function halvesLoad(prelude: Prelude, machine: Machine, lanes: number, address: string): string {
  const macro = loadMacro(prelude, machine, 'vcvtph2ps', prelude.type('f32', lanes));
  return `${macro}(${prelude.memory('i16', lanes, address)})`;
}

function loadMacro(prelude: Prelude, machine: Machine, mnemonic: string, result: string): string {
  const name = `${mnemonic}_${result}`;
  const assembly = `__asm__("${mnemonic} %1, %0" : "=${registerClass(machine)}"(r) : "m"(x))`;
  const vouch = prelude.declare('vouch', () => VOUCH);
  return prelude.declare(name, () => `#define ${name}(x) ({ ${result} r; ${vouch}(x); ${assembly}; r; })`);
}

/** AddressSanitizer does not see what assembly reads, so there C reads it too. */
const VOUCH = `#ifdef __SANITIZE_ADDRESS__
#define vouch(x) (void)*(volatile __typeof__(x) *)&(x)
#else
#define vouch(x)
#endif`;
