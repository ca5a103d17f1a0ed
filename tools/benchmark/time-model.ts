// What the built `weft compile` takes for one file, from the start of its process to the end.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export interface Cost {
  readonly seconds: number;
  /** Over all threads, so it includes the engine's own compiler and collector. */
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

const WEFT = fileURLToPath(new URL('../../apps/cli/bin/weft.js', import.meta.url));
const REPORT_USAGE = "process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))";

export function timeModel(path: string, output: string): Cost {
  const hook = `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const args = ['--import', hook, WEFT, 'compile', path, '-o', output];
  const start = performance.now();
  const report = execFileSync(process.execPath, args, { encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(report) as NodeJS.ResourceUsage;
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMegabytes: (maxRSS * 1024) / 1e6 };
}
