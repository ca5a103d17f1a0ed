// Cases named OPERATOR__N are samples of one operator, which passes only if they all do.
import type { Case } from './cases.ts';

/** The lines that say which operators fail, and what share passes. None if no case is a sample. */
export function summariseOperators(cases: readonly Pick<Case, 'name'>[], failing: ReadonlySet<string>): string[] {
  const operators = new Map<string, { samples: number; failures: number }>();
  for (const { name } of cases) {
    const operator = /\/(.+)__\d+$/.exec(name)?.[1];
    if (operator === undefined) continue;
    const { samples, failures } = operators.get(operator) ?? { samples: 0, failures: 0 };
    operators.set(operator, { samples: samples + 1, failures: failures + Number(failing.has(name)) });
  }
  if (operators.size === 0) return [];
  const failed = [...operators].filter(([, { failures }]) => failures > 0);
  const passed = operators.size - failed.length;
  const share = ((100 * passed) / operators.size).toFixed(1);
  const names = failed.map(([name, { samples, failures }]) => `${name} (${failures}/${samples})`);
  return [
    ...(failed.length > 0 ? [`operators with failing samples: ${names.join(', ')}`] : []),
    `${passed} of ${operators.size} operators (${share}%) pass all their samples`,
  ];
}
