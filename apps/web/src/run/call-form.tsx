// Chooses the device, the function and its inputs.
import { useEffect } from 'preact/hooks';
import { Choice } from '../controls/choice.tsx';
import { findGpu, gpuObstacle } from './gpu-support.ts';
import { InputFields } from './input-fields.tsx';
import { building, chosenFunction, forgetResults, functionName, startRunning, target, threads } from './state.ts';

export const DEVICES = [
  ['wasm', 'Wasm'],
  ['webgpu', 'WebGPU'],
] as const;

const THREAD_COUNTS = [1, 2, 4, 8];

export function CallForm() {
  const isGpu = target.value === 'webgpu';
  useEffect(() => void (isGpu && findGpu()), [isGpu]);
  const functions = building.result.value?.module?.functions ?? [];
  const chosen = chosenFunction.value;
  const canRun = chosen && building.state.value.kind === 'done' && !(isGpu && gpuObstacle.value);
  const submit = (event: Event) => {
    event.preventDefault();
    if (!canRun) return;
    void startRunning();
    // On a phone the results are below the fold.
    document.getElementById('results')?.closest('section')?.scrollIntoView({ block: 'nearest' });
  };
  const chooseFunction = (name: string) => {
    functionName.value = name;
    forgetResults();
  };
  return (
    <form class="pane call-form" aria-label="Call" onSubmit={submit}>
      <div class="fields">
        <div class="field">
          <span>Device</span>
          <Choice label="Device" choices={DEVICES} value={target.value} onChange={(value) => (target.value = value)} />
        </div>
        {!isGpu && (
          <label class="field">
            <span>Threads</span>
            <select
              aria-label="Threads"
              value={threads.value}
              onChange={({ currentTarget }) => (threads.value = Number(currentTarget.value))}
            >
              <option value={0}>Automatic</option>
              {THREAD_COUNTS.map((count) => (
                <option key={count}>{count}</option>
              ))}
            </select>
          </label>
        )}
        {functions.length > 1 && (
          <label class="field">
            <span>Function</span>
            <select
              aria-label="Function"
              value={chosen?.name}
              onChange={({ currentTarget }) => chooseFunction(currentTarget.value)}
            >
              {functions.map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
        <DeviceNote isGpu={isGpu} />
      </div>
      {chosen && <InputFields specs={chosen.signature.inputs} />}
      <div class="submit">
        <button type="submit" class="primary" disabled={!canRun}>
          Run
        </button>
      </div>
    </form>
  );
}

function DeviceNote({ isGpu }: { isGpu: boolean }) {
  const obstacle = gpuObstacle.value;
  if (isGpu && obstacle)
    return <p class="note">{obstacle} The module can still be downloaded, or the program run on Wasm.</p>;
  if (isGpu || crossOriginIsolated) return null;
  return <p class="note">This page is not cross-origin isolated, so Wasm has one thread.</p>;
}
