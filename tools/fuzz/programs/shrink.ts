// Shrinks a failing program, and the flags that it fails with, until no one edit keeps it failing in the same way.
import { cutAt, replacing, withResults } from './edits.ts';
import { isOperation, operationsIn, type Program, type Value } from './program.ts';
import { sameShape } from './sizes.ts';
import { isFailure, type Contestant, type Outcome } from './trial.ts';

export interface Failure {
  readonly program: Program;
  readonly contestant: Contestant;
  readonly outcome: Outcome;
}

export type RunTrial = (program: Program, contestant: Contestant | undefined) => Promise<Outcome>;

type Candidate = Omit<Failure, 'outcome'>;

/** What tells one kind of failure from another: an error's first line, without its place, names and numbers. */
export function signatureOf(outcome: Outcome): string {
  if (outcome.kind !== 'error' && outcome.kind !== 'left out') return outcome.kind;
  return outcome.message
    .split('\n')[0]
    .replace(/^.*?error: /, '')
    .replace(/<[^ ]*>|[-?\dx]*\d[\w.]*/g, '_')
    .slice(0, 120);
}

export async function shrink(first: Failure, run: RunTrial): Promise<Failure> {
  let failure = first;
  const improve = async (candidates: AsyncIterable<Candidate> | Iterable<Candidate>): Promise<boolean> => {
    for await (const { program, contestant } of candidates) {
      const outcome = await run(program, contestant);
      if (!isFailure(outcome) || signatureOf(outcome) !== signatureOf(first.outcome)) continue;
      failure = { program, contestant, outcome };
      return true;
    }
    return false;
  };
  for (let isSmaller = true; isSmaller;) {
    isSmaller = false;
    for (const edits of [fewerResults, cuts, bypasses, plainerSetups]) {
      while (await improve(edits(failure, run))) isSmaller = true;
    }
  }
  return failure;
}

function computedValues({ statements }: Program): Value[] {
  return statements.filter(isOperation).flatMap(({ results }) => results.filter((value) => !value.isStructural));
}

/** One value alone, the earliest first; or all the results but one. */
function* fewerResults({ program, contestant }: Failure): Iterable<Candidate> {
  const { results } = program;
  for (const value of computedValues(program)) {
    const smaller = withResults(program, [value]);
    if (results.length > 1 || smaller.statements.length < program.statements.length)
      yield { program: smaller, contestant };
  }
  if (results.length > 2)
    yield* results.map((_, at) => ({ program: withResults(program, results.toSpliced(at, 1)), contestant }));
}

/** An argument in place of a value, the latest first. */
async function* cuts({ program, contestant }: Failure, run: RunTrial): AsyncIterable<Candidate> {
  for (const value of computedValues(program).reverse()) {
    if (program.results.includes(value)) continue;
    const outcome = await run(withResults(program, [value]), undefined);
    if (outcome.kind !== 'interpreted') continue;
    const smaller = cutAt(program, value, outcome.results.flat());
    if (operationsIn(smaller).length < operationsIn(program).length) yield { program: smaller, contestant };
  }
}

/** An op's operand in place of its result. This also reaches into regions. */
function* bypasses({ program, contestant }: Failure): Iterable<Candidate> {
  for (const { operands, results } of operationsIn(program)) {
    const [result] = results;
    if (results.length > 1 || result.isStructural || program.results.includes(result)) continue;
    const operand = operands.find(({ type, shape }) => type === result.type && sameShape(shape, result.shape));
    if (operand) yield { program: replacing(program, result, operand), contestant };
  }
}

function* plainerSetups({ program, contestant }: Failure): Iterable<Candidate> {
  if (contestant === 'peer') return;
  const { compilerFlags, options } = contestant;
  if (options.threads !== 1)
    yield { program, contestant: { ...contestant, options: { ...options, threads: 1, inline: true } } };
  if (contestant.isOnDevice) yield { program, contestant: { ...contestant, isOnDevice: false } };
  yield* compilerFlags.map((_, at) => ({
    program,
    contestant: { ...contestant, compilerFlags: compilerFlags.toSpliced(at, 1) },
  }));
}
