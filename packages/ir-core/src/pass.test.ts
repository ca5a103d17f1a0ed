import { describe, expect, it } from 'vitest';
import { inProcedure, read } from '../test/toy-dialect.ts';
import { runPasses, UnsupportedError, type Pass } from './index.ts';
import { fileCheck } from './testing.ts';

const pass = (name: string, run: Pass['run']): Pass => ({ name, summary: '', run });
const program = () => read(inProcedure('toy.done'));

describe('the pass manager', () => {
  it('waits for each pass, nested ones too, between its hooks', async () => {
    const log: string[] = [];
    const inner = pass('inner', async (_, { report }) => {
      await new Promise((resolve) => setTimeout(resolve));
      report({ severity: 'warning', message: 'careful' });
    });
    await runPasses(program(), [pass('outer', (_, { run }) => run([inner])), pass('last', () => undefined)], {
      report: ({ message }) => log.push(message),
      beforePass: ({ name }) => log.push(`<${name}`),
      afterPass: ({ name }) => log.push(`${name}>`),
    });
    expect(log.join(' ')).toBe('<outer <inner careful inner> outer> <last last>');
  });

  it('passes a refusal on, and blames the innermost pass for any other exception', async () => {
    const [refusal, bug] = [new UnsupportedError('no'), new TypeError('oops')];
    await expect(runPasses(program(), [pass('a', () => Promise.reject(refusal))])).rejects.toBe(refusal);
    const outer = pass('outer', (_, { run }) => run([pass('inner', () => Promise.reject(bug))]));
    await expect(runPasses(program(), [outer])).rejects.toMatchObject({
      name: 'InternalError',
      message: expect.stringContaining('internal error in the pass inner: TypeError: oops'),
      cause: bug,
    });
  });

  it('blames the pass that leaves invalid IR', async () => {
    const vandal = pass('vandal', (module) => module.body.first?.body.terminator.erase());
    await expect(runPasses(program(), [vandal], { verifyEach: true })).rejects.toThrow(
      'toy.mlir:1:1: error: internal error in the pass vandal, which left invalid IR: a block must end in a terminator',
    );
  });
});

describe('fileCheck', () => {
  const OUTPUT = '%1 = load [0]\n%12 = add %1, %1\nstore %12';

  it.each([
    'CHECK: [[X:%\\d+]] = load [0]\nCHECK-NEXT: add\nCHECK-SAME: [[X]], {{%\\d}}\nCHECK-NOT: load',
    'CHECK-NOT: store\nCHECK: add [[X:%\\d+]], [[X]]',
  ])('accepts %j', (checks) => {
    expect(() => fileCheck(OUTPUT, checks)).not.toThrow();
  });

  it.each([
    ['CHECK: add\nCHECK: load', 'no match'],
    ['CHECK: load\nCHECK-NEXT: store', 'wrong line'],
    ['CHECK: load\nCHECK-SAME: add', 'wrong line'],
    ['CHECK: load\nCHECK-NOT: add\nCHECK: store', 'CHECK-NOT matched'],
    ['CHECK: [[X:%\\d+]] = load\nCHECK: store [[X]]', 'no match'],
    ['nothing', 'no CHECK lines'],
  ])('refuses %j', (checks, message) => {
    expect(() => fileCheck(OUTPUT, checks)).toThrow(message);
  });
});
