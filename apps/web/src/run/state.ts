// What the Run page has built and run, and the user's choices. Building follows the program; running waits to be asked.
import { computed, signal } from '@preact/signals';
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

export const chosenFunction = computed(() => {
  const functions = building.result.value?.module?.functions;
  return functions?.find(({ name }) => name === functionName.value) ?? functions?.at(0);
});

type Chosen = Omit<InputChoices, 'seed'>;

/** By the inputs that a function takes, so that they outlast another device, and a look at another function or program. */
const remembered = signal<ReadonlyMap<string, Chosen>>(new Map());
const specs = computed(() => chosenFunction.value?.signature.inputs ?? []);

export const inputs = computed(
  (): Chosen =>
    remembered.value.get(JSON.stringify(specs.value)) ?? { sizes: defaultSizes(specs.value), given: new Map() },
);

export function chooseInputs(changes: Partial<Chosen>): void {
  remembered.value = new Map(remembered.value).set(JSON.stringify(specs.value), { ...inputs.value, ...changes });
}

const settings = computed(() => ({ inputs: { ...inputs.value, seed: seed.value }, threads: threads.value }));
const settingsOfRun = signal<typeof settings.value>();
/** A change to the program forgets its results. After a change to the call they stay, to be compared with. */
export const isOutdated = computed(() => settingsOfRun.value !== settings.value);

export function forgetResults(): void {
  running.stop('idle');
  profiling.stop('idle');
}

export function startBuilding(delay: number): Promise<void> {
  forgetResults();
  const request = { program: program.peek(), target: target.peek() };
  const work = async (report: Report) => {
    await learnDeclarations(channel, report);
    return channel.call('build', request, report);
  };
  return building.start('Compiling', work, delay);
}

export async function startRunning(): Promise<void> {
  const [module, chosen] = [building.result.peek()?.module, chosenFunction.peek()];
  if (!module || !chosen || building.state.peek().kind !== 'done') return;
  settingsOfRun.value = settings.peek();
  const request = {
    module,
    function: chosen.name,
    inputs: settings.peek().inputs,
    threads: (module.target === 'wasm' && threads.peek()) || undefined,
  };
  forgetResults();
  await running.start('Making the inputs', (report) => channel.call('run', request, report));
  const outcome = running.result.peek();
  if (outcome) await profiling.start('Profiling', () => channel.call('profileCall', { ...request, ms: outcome.ms }));
}
