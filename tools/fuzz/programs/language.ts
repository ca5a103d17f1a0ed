// What the fuzzer needs of a source language, and the random program that a seed gives in one.
import type { ElementType, Tensor } from '@weft/module-format';
import { Random } from '../random.ts';
import { Graph, type Step } from './graph.ts';
import type { Program } from './program.ts';

export interface Language<Detail = unknown> {
  readonly name: string;
  /** That of its files. */
  readonly extension: string;
  programOf(seed: number): Program<Detail>;
  /** Compiler flags that concern only this language, and must not change a result. */
  readonly flags: readonly string[];
  /** A source whose only function takes the program's parameters, in order. */
  write(program: Program<Detail>): string | Uint8Array;
  /** The name of the language's own framework. */
  readonly peer: string;
  /** The results of each call, by that framework. Throws a `PeerRefusal` if it can't run the program. */
  runOnPeer(program: Program<Detail>): Promise<Tensor[][]>;
}

export class PeerRefusal extends Error {}

/** One seed in four. The others also do what the frameworks refuse or leave undefined, such as index out of range. */
export function isPortable(seed: number): boolean {
  return seed % 4 === 0;
}

/**
 * A type that is listed twice is drawn twice as often. Every program draws from the first family of steps. Each leaves out
 * some of the rest, so that the others meet more often.
 */
export function randomProgram<Detail>(
  seed: number,
  types: readonly ElementType[],
  families: readonly (readonly Step<Detail>[])[],
): Program<Detail> {
  const random = new Random(Math.imul(seed, 0x2c1b3c6d));
  const graph = new Graph<Detail>(random, types, isPortable(seed));
  const [always, ...others] = families;
  graph.steps = [...always, ...random.subset(others, 0.6).flat()];
  return graph.finish(graph.grow(random.between(2, 10)));
}
