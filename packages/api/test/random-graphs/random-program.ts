// A random StableHLO program for each seed, with arguments to call it on.
import type { Tensor } from '@weft/module-format';
import { contractionSteps } from './contractions.ts';
import { controlFlowSteps } from './control-flow.ts';
import { elementwiseSteps } from './elementwise.ts';
import { Graph, type Step } from './graph.ts';
import { indexingSteps } from './indexing.ts';
import { movementSteps } from './movement.ts';
import { Random, range } from './random.ts';
import { reductionSteps } from './reductions.ts';
import { CALLS, namesText, randomTensor, typesText, typeText, type Node } from './tensors.ts';

export interface Program {
  readonly parameters: readonly Node[];
  readonly statements: readonly string[];
  /** What each step gave. Any of them can be made a result, to find where two runs part. */
  readonly values: readonly Node[];
  readonly results: readonly Node[];
  /** The arguments of each call. Dynamic sizes differ from one to the next. */
  readonly calls: readonly (readonly Tensor[])[];
}

export function randomProgram(seed: number): Program {
  const random = new Random(Math.imul(seed, 0x2c1b3c6d));
  const graph = new Graph(random);
  // Leaving out some families for each program lets the others meet more often.
  const families = [movementSteps, reductionSteps, contractionSteps, indexingSteps, controlFlowSteps(() => steps)];
  const steps: readonly Step[] = [...elementwiseSteps, ...random.subset(families, 0.7).flat()];
  const values = graph.grow(steps, random.between(2, 12));

  const { statements } = graph;
  const mentions: string[] = statements.join(' ').match(/%\w+/g) ?? [];
  const isUnused = ({ name }: Node): boolean => mentions.indexOf(name) === mentions.lastIndexOf(name);
  const results = [...values.filter(isUnused), ...random.subset(graph.pool, 0.1)];
  return {
    parameters: graph.parameters.map(({ node }) => node),
    statements,
    values,
    results: results.length > 0 ? results : values,
    calls: range(CALLS).map((call) =>
      graph.parameters.map(({ node, values }) => randomTensor(random, node, values, call)),
    ),
  };
}

export function programText({ parameters, statements, results }: Program): string {
  const declarations = parameters.map((parameter) => `${parameter.name}: ${typeText(parameter)}`);
  const body = [...statements, `return ${namesText(results)} : ${typesText(results)}`].join('\n').replace(/^/gm, '  ');
  return `func.func public @main(${declarations.join(', ')}) -> (${typesText(results)}) {\n${body}\n}\n`;
}
