// Holds the driver's layouts, constants and signatures against Vulkan's own header.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { VK } from './constants.ts';
import { LAYOUTS, type Layout } from './layouts.ts';
import { SIGNATURES } from './library.ts';

const INCLUDE = '#include <stddef.h>\n#include <vulkan/vulkan_core.h>\n';

function compile(source: string, mode: string) {
  const folders = process.env.VULKAN_SDK ? ['-I', join(process.env.VULKAN_SDK, 'include')] : [];
  return spawnSync('cc', [mode, ...folders, '-x', 'c', '-'], { input: source, encoding: 'utf8', maxBuffer: 1 << 26 });
}

const { status, stdout: header } = compile(INCLUDE, '-E');

beforeEach(({ skip }) => {
  if (status !== 0 && process.env.CI !== 'true') skip('this needs cc, and vulkan_core.h in its path or in VULKAN_SDK');
});

/** Those that the compiler finds false. An old header has no layer settings. */
function falseAmong(claims: readonly string[]): string[] {
  const known = claims.filter((claim) => !/layer_?setting/i.test(claim) || header.includes('VkLayerSettingEXT'));
  const { stderr } = compile(
    INCLUDE + known.map((claim) => `_Static_assert(${claim}, "${claim}");\n`).join(''),
    '-fsyntax-only',
  );
  return stderr.split('\n').filter((line) => line.includes('error'));
}

test('each struct has the size, the type and the fields that the driver takes it to have', () => {
  const squeezed = (name: string) => name.replaceAll('_', '').toLowerCase();
  const types = header.match(/VK_STRUCTURE_TYPE_\w+/g) ?? [];
  const claims = Object.entries<Layout>(LAYOUTS).flatMap(([name, { bytes, sType, words, longs, others }]) => {
    const placed = (fields: Layout['words'] = {}, width?: number) =>
      Object.entries(fields).flatMap(([field, offset]) => [
        `offsetof(Vk${name}, ${field}) == ${offset}`,
        ...(width ? [`sizeof(((Vk${name} *)0)->${field}) == ${width}`] : []),
      ]);
    const type = types.find((each) => squeezed(each) === squeezed(`VK_STRUCTURE_TYPE_${name}`)) ?? name;
    return [
      `sizeof(Vk${name}) == ${bytes}`,
      ...(sType === undefined ? [] : [`${type} == ${sType}`, ...placed({ pNext: 8 }, 8)]),
      ...placed(words, 4),
      ...placed(longs, 8),
      ...placed(others),
    ];
  });
  expect(falseAmong([...claims, 'sizeof(VkMemoryType) == 9'])).toEqual([expect.stringContaining('== 9')]);
});

test('each constant has its value', () => {
  const literal = (value: number | bigint) => (typeof value === 'bigint' ? `${value}ULL` : value);
  expect(falseAmong(Object.entries(VK).map(([name, value]) => `VK_${name} == ${literal(value)}`))).toEqual([]);
});

test('each function has its signature', () => {
  const claims = Object.entries(SIGNATURES).flatMap(([name, signature]) => {
    const [, result, list] = new RegExp(`(\\w+)\\s+${name}\\(([^)]*)\\)`).exec(header) ?? [];
    const [letters, types] = [signature.slice(2), list.split(',').map((each) => each.trim().replace(/\w+$/, ''))];
    const pointers = types.map((type) => type.includes('*'));
    expect([name, { VkResult: 'r', void: 'v' }[result] ?? 'p', pointers]).toEqual([
      name,
      signature[0],
      [...letters].map((letter) => letter === 'p'),
    ]);
    return types.map((type, at) => `sizeof(${type}) == ${letters[at] === 'w' ? 4 : 8} /* ${name} */`);
  });
  expect(falseAmong(claims)).toEqual([]);
});
