// What the Run page has built and run, and the user's choices. Building follows the program; running waits to be asked.
import { computed, effect, signal } from '@preact/signals';
import { learnDeclarations } from '../program/declarations.ts';
import { program } from '../program/programs.ts';
import { compilerChannel } from '../work/channels.ts';
import { Job } from '../work/job.ts';
import type { Report } from '../work/messages.ts';
import type { Build } from '../workers/build.ts';
import type { InputChoices } from '../workers/inputs.ts';
import type { CallOutcome, CallProfile } from '../workers/run.ts';
import { defaultSizes } from './dynamic-dims.ts';

const channel = compilerChannel();
export const building = new Job<Build>(channel);
export const running = new Job<CallOutcome>(channel);
export const profiling = new Job<CallProfile>(channel);

export const target = signal<'wasm' | 'webgpu'>('wasm');
/** 0 leaves it to the runtime. */
export const threads = signal(0);
export const seed = signal(0);
export const functionName = signal('main');
export const sizes = signal<InputChoices['sizes']>(new Map());
export const given = signal<InputChoices['given']>(new Map());

export const chosenFunction = computed(() => {
  const functions = building.result.value?.module?.functions;
  return functions?.find(({ name }) => name === functionName.value) ?? functions?.at(0);
});

// Choices of inputs last for as long as the function takes the same ones, as it does on another device.
let lastInputs = '';
effect(() => {
  const specs = chosenFunction.value?.signature.inputs;
  if (!specs || JSON.stringify(specs) === lastInputs) return;
  lastInputs = JSON.stringify(specs);
  sizes.value = defaultSizes(specs);
  given.value = new Map();
});

export function forgetResults(): void {
  running.stop('idle');
  profiling.stop('idle');
}

export function startBuilding(delay = 0): Promise<void> {
  forgetResults();
  const work = async (report: Report) => {
    await learnDeclarations(channel, report);
    return channel.call('build', { program: program.peek(), target: target.peek() }, report);
  };
  return building.start('Compiling', work, delay);
}

export async function startRunning(): Promise<void> {
  const [module, chosen] = [building.result.peek()?.module, chosenFunction.peek()];
  if (!module || !chosen || building.state.peek().kind !== 'done') return;
  const inputs = { seed: seed.peek(), sizes: sizes.peek(), given: given.peek() };
  const request = {
    module,
    function: chosen.name,
    inputs,
    threads: (module.target === 'wasm' && threads.peek()) || undefined,
  };
  forgetResults();
  await running.start('Making the inputs', (report) => channel.call('run', request, report));
  const outcome = running.result.peek();
  if (outcome) await profiling.start('Profiling', () => channel.call('profileCall', { ...request, ms: outcome.ms }));
}
