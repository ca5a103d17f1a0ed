// A page's script: it runs /model.weft, and writes what happened into the page.
import { load } from '@weft/runtime';

const model = await load('/model.weft', { threads: 2, parallelThreshold: 0 });
const input = new Float32Array(await (await fetch('/input.bin')).arrayBuffer());
const [result] = await model.run(input);
await model.dispose();

const report = document.createElement('output');
const { threads, notes } = model;
report.textContent = JSON.stringify({ threads, notes, shape: result.shape, values: [...result.data] });
document.body.append(report);
