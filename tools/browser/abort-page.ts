// A page's script: it aborts calls of /model.weft that would take hours, and writes what happened into the page.
import { load, type Input } from '@weft/runtime';

const ENDLESS: Record<string, Input[]> = { pairs: [new Float32Array(2 ** 21)], halve: [Infinity] };

const reports = [];
for (const inline of [true, false]) {
  const model = await load('/model.weft', { inline, threads: 2 });
  const outcomes = [];
  for (const [name, inputs] of Object.entries(ENDLESS)) {
    const call = model.invoke(inputs, { function: name, signal: AbortSignal.timeout(10) });
    outcomes.push(await call.catch((error: Error) => error.name));
    outcomes.push((await model.call('halve', 12))[0].data[0]);
  }
  reports.push({ threads: model.threads, outcomes });
  await model.dispose();
}

const report = document.createElement('output');
report.textContent = JSON.stringify(reports);
document.body.append(report);
