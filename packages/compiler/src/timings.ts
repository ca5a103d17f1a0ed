// The time that each step takes, reported in MLIR's layout.

const RULE = `===${'-'.repeat(73)}===`;

export class Timings {
  /** Milliseconds by step, in order of first use. A step's time leaves out those of the steps nested in it. */
  private readonly times = new Map<string, number>();
  private readonly running: string[] = [];
  private lastSwitch = performance.now();

  enter(name: string): void {
    this.charge();
    this.running.push(name);
  }

  leave(): void {
    this.charge();
    this.running.pop();
  }

  report(): string {
    const total = [...this.times.values()].reduce((sum, time) => sum + time, 0);
    const seconds = (time: number): string => (time / 1000).toFixed(4);
    const row = ([name, time]: [string, number]): string =>
      `${seconds(time).padStart(10)} (${(total > 0 ? (100 * time) / total : 100).toFixed(1).padStart(5)}%)  ${name}`;
    return [
      RULE,
      `${' '.repeat(25)}... Execution time report ...`,
      RULE,
      `  Total Execution Time: ${seconds(total)} seconds`,
      '',
      '  ----Wall Time----  ----Name----',
      ...[...this.times].map(row),
      row(['Total', total]),
    ].join('\n');
  }

  private charge(): void {
    const [now, name] = [performance.now(), this.running.at(-1)];
    if (name !== undefined) this.times.set(name, (this.times.get(name) ?? 0) + now - this.lastSwitch);
    this.lastSwitch = now;
  }
}
