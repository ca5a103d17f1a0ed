import { appendFileSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { ESLint } from 'eslint';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { WorkspaceCopy } from './copy.ts';

let copy: WorkspaceCopy;
beforeEach(() => {
  copy = new WorkspaceCopy();
});
afterEach(() => copy.remove());

test('an import that the layers forbid fails the lint', () => {
  const probes = {
    'packages/targets/wasm/src/sideways.ts': '@weft/target-vmvx',
    'packages/runtime/src/upwards.ts': '@weft/ir-core',
    'packages/targets/wasm/src/downwards.ts': '@weft/kernel-ir',
  };
  for (const [file, name] of Object.entries(probes)) writeFileSync(copy.path(file), `export * from '${name}';\n`);

  const { status, stdout, stderr } = copy.run('eslint', '--format=json', ...Object.keys(probes));
  expect(status, stderr).toBe(1);
  const results: ESLint.LintResult[] = JSON.parse(stdout);
  const brokenRules = results.map((result) => [basename(result.filePath), result.messages.map(({ ruleId }) => ruleId)]);
  expect(Object.fromEntries(brokenRules)).toEqual({
    'sideways.ts': ['@nx/enforce-module-boundaries'],
    'upwards.ts': ['@nx/enforce-module-boundaries'],
    'downwards.ts': [],
  });
});

test('touching one target rebuilds no other', () => {
  // The graph, inputs and cache are the real ones. Only the command changes, to one that records that it ran.
  for (const file of readdirSync(copy.path('packages'), { recursive: true, encoding: 'utf8' })) {
    if (basename(file) !== 'package.json') continue;
    const path = copy.path(`packages/${file}`);
    const manifest = JSON.parse(readFileSync(path, 'utf8'));
    manifest.nx.targets = { build: { command: `echo ${manifest.name} >> .nx/built` } };
    writeFileSync(path, JSON.stringify(manifest));
  }
  const build = () => {
    const { status, stdout, stderr } = copy.run('nx', 'run-many', '--targets=build');
    expect(status, stdout + stderr).toBe(0);
    const built = readFileSync(copy.path('.nx/built'), 'utf8');
    writeFileSync(copy.path('.nx/built'), '');
    return built.trim().split('\n');
  };

  expect(build()).toEqual(expect.arrayContaining(['@weft/target-wasm', '@weft/target-vmvx']));
  appendFileSync(copy.path('packages/targets/wasm/src/index.ts'), '\n');
  const rebuilt = build();
  expect(rebuilt.filter((name) => name.startsWith('@weft/target-'))).toEqual(['@weft/target-wasm']);
  expect(rebuilt).toContain('@weft/api');
  expect(rebuilt).not.toContain('@weft/ir-core');
});
