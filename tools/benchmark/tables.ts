// The benchmarks' output: Markdown tables, printed a row at a time as the figures come in.
import { availableParallelism, cpus } from 'node:os';

export const PEER = 'onnxruntime-web';
export const NATIVE_PEER = 'onnxruntime-node';

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeading(...titles: string[]): void {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => '---'));
}

export function printTitle(title: string): void {
  console.log(`\n## ${title}`);
}

export function describeMachine(): string {
  return `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`;
}

export const verdict = (goal: string, met: boolean) => `${goal}: ${met ? 'met' : 'MISSED'}`;

export const formatRatio = (ratio: number) => `${ratio.toFixed(2)}×`;
