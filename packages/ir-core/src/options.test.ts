import { expect, it } from 'vitest';
import { defineOption, Options } from './options.ts';

const fuse = defineOption({ name: 'fuse', kind: 'boolean', default: true, help: '' });
const level = defineOption({ name: 'level', kind: 'integer', default: 2, help: '' });
const title = defineOption({ name: 'title', kind: 'string', default: '', help: '' });
const targets = defineOption({
  name: 'targets',
  kind: 'list',
  default: ['cpu'],
  help: '',
  choices: ['cpu', 'gpu'],
  aliases: ['backends'],
});

function given(...flags: string[]): Options {
  const options = new Options([fuse, level, title, targets]);
  options.setFlags(flags);
  return options;
}

it('reads each kind of value, and falls back on defaults', () => {
  const options = given('--fuse=False', '-level=-1', '--title=a=b');
  expect([fuse, level, title, targets].map((option) => options.get(option))).toEqual([false, -1, 'a=b', ['cpu']]);
  expect([options.isSet(fuse), options.isSet(targets)]).toEqual([true, false]);
  expect(given('--fuse=0', '--fuse').get(fuse)).toBe(true);
});

it('gives a copy the value of an option that is no flag', () => {
  const [ratio, options] = [defineOption({ name: 'ratio', kind: 'number', default: 1, help: '' }), given('--level=3')];
  const copy = options.with(ratio, '2.5e-1', 'the ratio');
  expect([copy.get(ratio), copy.get(level), options.get(ratio)]).toEqual([0.25, 3, 1]);
  for (const text of ['', 'nan'])
    expect(() => options.with(ratio, text, 'the ratio')).toThrow('the ratio takes a number');
});

it('gathers a list within one call, and replaces it in the next', () => {
  const options = given('--targets=gpu', '--backends=cpu,gpu');
  const before = options.snapshot();
  options.setFlags(['--targets=cpu']);
  expect([before.get(targets), options.get(targets)]).toEqual([['gpu', 'cpu', 'gpu'], ['cpu']]);
});

it('gives flags that set the same values', () => {
  const options = given('--targets=gpu,cpu', '--level=2');
  expect(options.getFlags({ nonDefaultOnly: true })).toEqual(['--targets=gpu,cpu']);
  expect(given(...options.getFlags()).getFlags()).toEqual([
    '--fuse=true',
    '--level=2',
    '--title=',
    '--targets=gpu,cpu',
  ]);
});

it.each([
  ['--taregts=cpu', 'unknown flag --taregts; did you mean --targets?'],
  ['--colour', /^unknown flag --colour$/],
  ['fuse', "'fuse' is not a flag"],
  ['--fuse=yes', "--fuse takes true or false, not 'yes'"],
  ['--level=1.5', "--level takes an integer, not '1.5'"],
  ['--title', '--title takes a value'],
  ['--targets=cpu,tpu', "--targets takes one of cpu, gpu, not 'tpu'"],
])('refuses %s, and then sets none of the flags', (flag, message) => {
  const options = given();
  expect(() => options.setFlags(['--level=3', flag])).toThrow(message);
  expect(options.get(level)).toBe(2);
});
