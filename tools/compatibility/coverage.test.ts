// The stored files of the present version must use all that the format has. After adding to it, add a program that uses the addition.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ELEMENT_TYPES, FORMAT_VERSION, readModule } from '@weft/module-format';
import type { FloatOperator, HostBlock, Instruction } from '@weft/module-format';
import { standardDialects } from '@weft/dialect-standard';
import { linalgDialects } from '@weft/dialect-linalg';
import { describe, expect, test } from 'vitest';
import { namesIn, STORED } from './folders.ts';
import { PROGRAMS } from './programs.ts';

const FOLDER = join(STORED, `v${FORMAT_VERSION}`);

// As records, so that the type checker asks for any instruction that is added.
// prettier-ignore
const INSTRUCTIONS: Record<Instruction['op'], true> = {
  const: true, add: true, sub: true, mul: true, div: true, rem: true, floordiv: true, mod: true, min: true, max: true,
  and: true, or: true, xor: true, shl: true, shr: true, wrap: true, eq: true, ne: true, lt: true, le: true, select: true,
  float: true, assert: true, alloc: true, view: true, release: true, own: true, dispatch: true, load: true, store: true,
  read: true, fetch: true, trace: true, if: true, for: true, while: true,
};
// prettier-ignore
const FLOAT_OPERATORS: Record<FloatOperator, true> = {
  add: true, sub: true, mul: true, div: true, min: true, max: true, eq: true, lt: true,
};

/** The flow pipeline leaves these outside of dispatches, or rewrites them. */
const NEVER_IN_KERNELS = /^(scf\.|func\.call$|tensor\.(cast|concat)$|\w+\.assert$)/;

function instructionsIn({ body }: HostBlock): Instruction[] {
  return body.flatMap((instruction) => {
    const blocks: HostBlock[] = Object.values(instruction).filter((field) => field?.body);
    return [instruction, ...blocks.flatMap(instructionsIn)];
  });
}

function modulesFor(target: string) {
  return Promise.all(namesIn(FOLDER).map((name) => readModule(readFileSync(join(FOLDER, name, `${target}.weft`)))));
}

test('every program is stored; `npm run store-fixtures` stores those that are not', () => {
  expect(namesIn(FOLDER)).toEqual(expect.arrayContaining(PROGRAMS.map(({ name }) => name)));
});

describe.each(['wasm', 'vmvx'])('the stored %s modules have', async (name) => {
  const targets = (await modulesFor(name)).flatMap((module) => module.targets);
  const functions = targets.flatMap((target) => target.functions);
  const programs = [
    ...functions.map(({ program }) => program),
    ...targets.flatMap(({ initializer }) => initializer ?? []),
  ];
  const instructions = programs.flatMap(instructionsIn);

  test('every instruction', () => {
    // The interpreter takes a dispatch as one item, so nothing on the host counts items with `mod`.
    const wanted = Object.keys(INSTRUCTIONS).filter((op) => name !== 'vmvx' || op !== 'mod');
    expect(new Set(instructions.map(({ op }) => op))).toEqual(new Set(wanted));
    const floats = instructions.filter((each) => each.op === 'float');
    expect(new Set(floats.map(({ operator }) => operator))).toEqual(new Set(Object.keys(FLOAT_OPERATORS)));
    expect(new Set(floats.map(({ bits }) => bits))).toEqual(new Set([32, 64]));
    expect(new Set(instructions.flatMap((each) => (each.op === 'read' ? each.size : [])))).toEqual(
      new Set([1, 2, 4, 8]),
    );
  });

  test.each(['inputs', 'outputs'] as const)('every element type, and dynamic dims, in their %s', (side) => {
    const specs = functions.flatMap(({ signature }) => signature[side]);
    expect(new Set(specs.map(({ type }) => type))).toEqual(new Set(ELEMENT_TYPES));
    expect(specs.flatMap(({ shape }) => shape)).toContain(null);
  });

  test('every field of an argument and of a global', () => {
    const fieldsOf = (objects: readonly object[]) => new Set(objects.flatMap((each) => Object.keys(each)));
    expect(fieldsOf(functions.flatMap(({ signature }) => signature.inputs))).toEqual(
      new Set(['name', 'type', 'shape', 'dimNames', 'mutable', 'donated']),
    );
    const globals = targets.flatMap((target) => target.globals);
    expect(fieldsOf(globals)).toEqual(new Set(['name', 'size', 'contents', 'parameter']));
    expect(globals.some(({ contents, parameter }) => !contents && parameter === undefined)).toBe(true);
  });

  test('an initializer, and a parameter of every type that a module stores', () => {
    expect(targets.some(({ initializer }) => initializer)).toBe(true);
    const stored = ELEMENT_TYPES.filter((type) => !/^(ui|complex)/.test(type));
    expect(new Set(targets.flatMap(({ parameters = [] }) => parameters.map(({ type }) => type)))).toEqual(
      new Set(stored),
    );
  });
});

test('the stored wasm modules have code with and without relaxed SIMD', async () => {
  const variants = (await modulesFor('wasm')).flatMap(({ targets }) => targets[0].code);
  expect(new Set(variants.map(({ features }) => features.join()))).toEqual(new Set(['simd,relaxed-simd', 'simd']));
});

test('the stored vmvx modules have every op that a kernel may hold', async () => {
  const modules = await modulesFor('vmvx');
  const texts = await Promise.all(modules.map((module) => module.read(module.targets[0].code[0].bytes)));
  const words = new Set(texts.flatMap((bytes) => new TextDecoder().decode(bytes).match(/\w+\.\w+/g) ?? []));
  const names = [...standardDialects, ...linalgDialects].flatMap(({ ops }) => ops.map(({ name }) => name));
  expect(names.filter((name) => !words.has(name) && !NEVER_IN_KERNELS.test(name))).toEqual([]);
});

test('every version of the format has its folder', () => {
  const versions = Array.from({ length: FORMAT_VERSION }, (_, at) => `v${at + 1}`);
  expect(namesIn(STORED)).toEqual(versions.sort());
});
