// Draw a digit, and the example model says which it is.
import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { DIGITS } from '../program/examples.ts';
import { choose } from '../program/programs.ts';
import { formatSize, formatTime } from '../quantities.ts';
import { addressOf } from '../route.ts';
import { compilerChannel } from '../work/channels.ts';
import { JobStatus } from '../work/job-status.tsx';
import { Job } from '../work/job.ts';
import type { Classifier } from '../workers/digits.ts';
import { DrawingPad, Pixels } from './drawing-pad.tsx';
import { rasterise, type Stroke } from './rasterise.ts';

const channel = compilerChannel();
const preparing = new Job<Classifier>(channel);
const classifying = new Job<number[]>(channel);

const strokes = signal<readonly Stroke[]>([]);
/** The position of the held-out image that is shown in place of a drawing. */
const sampleAt = signal<number>();
let samplesShown = 0;

const prepare = () => void preparing.start('Compiling', (report) => channel.call('prepareDigits', undefined, report));

function draw(drawn: readonly Stroke[]): void {
  sampleAt.value = undefined;
  strokes.value = drawn;
}

export function TryPage() {
  useEffect(() => void (preparing.state.peek().kind === 'idle' && prepare()), []);
  const classifier = preparing.result.value;
  const sample = sampleAt.value === undefined ? undefined : classifier?.samples[sampleAt.value];
  const pixels = sample?.pixels ?? (strokes.value.length > 0 ? rasterise(strokes.value) : undefined);
  const classify = () =>
    void (classifier && pixels && classifying.start('Classifying', () => channel.call('classify', pixels)));
  useEffect(classify, [classifier, pixels?.join()]);
  const showSample = () => {
    strokes.value = [];
    sampleAt.value = classifier && samplesShown++ % classifier.samples.length;
  };

  return (
    <main class="try">
      <header>
        <h1>Draw a digit</h1>
        <p class="muted">
          A small convolutional network, trained in JAX, reads it. Weft compiles that network to WebAssembly here in
          this tab.{' '}
          <a href={addressOf('explore')} onClick={() => choose(DIGITS)}>
            See how it compiles
          </a>
          .
        </p>
      </header>
      <section class="pane pad-pane" aria-label="Drawing">
        <DrawingPad strokes={strokes.value} backdrop={sample?.pixels} onChange={draw} />
        <div class="row">
          <button type="button" class="grow" onClick={() => draw([])}>
            Clear
          </button>
          <button type="button" class="grow" disabled={!classifier} onClick={showSample}>
            Show a sample
          </button>
        </div>
      </section>
      <section class="pane" aria-label="Answer">
        <Answer probabilities={pixels && classifying.result.value} pixels={pixels} label={sample?.label} />
        {classifying.state.value.kind === 'failed' ? (
          <JobStatus job={classifying} onRetry={classify} />
        ) : (
          <JobStatus job={preparing} onRetry={prepare}>
            {classifier &&
              `Compiled in ${formatTime(classifier.compileMs)}, to a module of ${formatSize(classifier.moduleSize)}`}
          </JobStatus>
        )}
      </section>
    </main>
  );
}

interface AnswerProps {
  readonly probabilities?: readonly number[];
  readonly pixels?: readonly number[];
  /** The right answer, if it is known. */
  readonly label?: number;
}

function Answer({ probabilities, pixels, label }: AnswerProps) {
  const digit = probabilities?.indexOf(Math.max(...probabilities));
  const percent = (at: number) => `${(100 * (probabilities?.[at] ?? 0)).toFixed(0)}%`;
  return (
    <div class="answer">
      <div class="verdict">
        <output aria-label="Digit" class={digit === undefined ? 'is-blank' : undefined}>
          {digit ?? '?'}
        </output>
        <p class="grow">
          <strong>{digit === undefined ? 'No digit yet' : `${percent(digit)} sure`}</strong>
          <span class="muted">
            {label === undefined ? 'Large, plain digits do best.' : `Training never saw this ${label}.`}
          </span>
        </p>
        <figure>
          <svg viewBox="0 0 100 100" aria-hidden="true">
            {pixels && <Pixels pixels={pixels} />}
          </svg>
          <figcaption class="muted">Input, 8×8</figcaption>
        </figure>
      </div>
      <ol class="chances" aria-label="The probability of each digit">
        {Array.from({ length: 10 }, (_, at) => (
          <li key={at} class={at === digit ? 'is-best' : undefined}>
            <span>{at}</span>
            <span class="meter">
              <span style={{ width: percent(at) }} />
            </span>
            <span>{probabilities ? percent(at) : '–'}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
