// Runs each scenario on each device in a fresh process, prints what the process held, and fails if that grew.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createSession } from '@weft/api';
import { Command, InvalidArgumentError, Option } from 'commander';
import { GAUGES, trendOf, type Gauge, type Sample } from './gauges.ts';
import { LEAKS } from './leaks.ts';
import { PROGRAM } from './program.ts';
import { SCENARIOS } from './scenarios.ts';
import type { Job } from './subject.ts';

/** Every dispatch is shared among the threads, however small it is. */
const THREADED = { threads: 2, parallelThreshold: 0 };

const DEVICES = {
  'wasm-inline': { target: 'wasm', options: { ...THREADED, inline: true } },
  'wasm-worker': { target: 'wasm', options: { ...THREADED, inline: false } },
  'native-inline': { target: 'llvm-cpu', options: { ...THREADED, inline: true } },
  'native-deputy': { target: 'llvm-cpu', options: { ...THREADED, inline: false } },
  webgpu: { target: 'webgpu', options: {} },
  vulkan: { target: 'vulkan-spirv', options: {} },
} satisfies Record<string, Pick<Job, 'target' | 'options'>>;

interface Options {
  readonly scale: number;
  readonly scenarios: (keyof typeof SCENARIOS)[];
  readonly devices: (keyof typeof DEVICES)[];
  readonly plant?: Job['leak'];
  readonly verbose?: boolean;
}

function soak(job: Job, module: Uint8Array): Sample[] {
  const script = fileURLToPath(new URL('subject.ts', import.meta.url));
  // Left to itself, V8 doubles its young generation at any time in a busy process, by up to 32 MiB in all.
  const flags = [...process.execArgv, '--expose-gc', '--min-semi-space-size=2', '--max-semi-space-size=2'];
  const output = execFileSync(process.execPath, [...flags, script, JSON.stringify(job)], { input: module });
  return JSON.parse(String(output));
}

async function run({ scale, scenarios, devices, plant, verbose }: Options): Promise<void> {
  if (process.platform !== 'linux') command.error('error: the soak reads /proc, and so needs Linux', { exitCode: 2 });
  const rows: Record<string, Record<string, string | number>> = {};
  const faults: string[] = [];
  for (const device of devices) {
    const module = await createSession([`--iree-hal-target-backends=${DEVICES[device].target}`]).compile(PROGRAM);
    for (const scenario of scenarios) {
      const [name, steps] = [`${scenario} on ${device}`, Math.ceil(SCENARIOS[scenario].steps * scale)];
      const start = performance.now();
      const samples = soak({ scenario, steps, ...DEVICES[device], leak: plant }, module);
      if (verbose) console.table(samples);
      rows[name] = { steps, seconds: Math.round((performance.now() - start) / 1000) };
      for (const gauge of Object.keys(GAUGES) as Gauge[]) {
        const [{ start, growth, grows }, { unit }] = [trendOf(samples, gauge), GAUGES[gauge]];
        const show = (amount: number) => Number((amount / unit).toFixed(amount < 100 * unit ? 2 : 0));
        rows[name][gauge] = `${show(start)} ${growth < 0 ? '-' : '+'}${show(Math.abs(growth))}`;
        if (grows) faults.push(`${name}: ${gauge} grew by ${show(growth)}${unit > 1 ? ' MiB' : ''}`);
      }
    }
  }
  console.table(rows);
  console.log('Each cell has the amount after warming up, and its growth. Memory is in MiB.');
  console.log(faults.map((fault) => `FAIL  ${fault}`).join('\n') || 'Nothing grew.');
  process.exitCode = faults.length > 0 ? 1 : 0;
}

function someOf(choices: object): (text: string) => string[] {
  return (text) => {
    if (text.split(',').every((name) => Object.hasOwn(choices, name))) return text.split(',');
    throw new InvalidArgumentError(`The choices are ${Object.keys(choices).join(', ')}.`);
  };
}

function aboveZero(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number above 0.');
}

const ON_CPU = Object.keys(DEVICES).filter((name) => /^(wasm|native)-/.test(name));

const command: Command = new Command('soak')
  .description('Check that memory, threads and descriptors stay flat over many calls, shapes and loads.')
  .option('--scale <factor>', 'multiplies the steps: 100,000 calls, 10,000 shapes and 500 loads', aboveZero, 1)
  .option('--scenarios <list>', 'what to repeat', someOf(SCENARIOS), Object.keys(SCENARIOS))
  .option('--devices <list>', `some of ${Object.keys(DEVICES).join(', ')}`, someOf(DEVICES), ON_CPU)
  .addOption(new Option('--plant <leak>', 'plant a leak, to see the soak fail').choices(Object.keys(LEAKS)))
  .option('--verbose', 'print every sample')
  .action(run);

await command.parseAsync();
