// Restructures branches between blocks as `scf.if` and `scf.while`. Each block is emitted once, within its dominator.
import { arith, scalarConstant, scf, standardInput, typesOf } from '@weft/dialect-standard';
import { ancestorIn, Block, Builder, i1, Operation, Region, UnsupportedError, verify, walk } from '@weft/ir-core';
import type { Pass, ScalarType, Value } from '@weft/ir-core';
import { BlockGraph, edgesOf, exitOf } from './block-graph.ts';
import { checkBranches } from './branch-limit.ts';
import { placeholder } from './placeholder.ts';

export const liftBranches: Pass = {
  name: 'lift-cf-to-scf',
  summary: 'Converts cf.br, cf.cond_br and cf.switch to scf.if and scf.while.',
  run(module) {
    checkBranches(module);
    walk(module, (op) => op.regions.forEach((region) => region.blocks.length > 1 && lift(region, op)));
    // Only now does it show whether each value was defined on every path to its uses.
    verify(module);
  },
};

interface Exit {
  readonly isTaken: Value;
  readonly values: readonly Value[];
}

/** Where control goes once some code has run: to one of these blocks, or out of the region. */
type Outcome = Map<Block | 'out', Exit>;

function lift(region: Region, owner: Operation): void {
  const unknown = region.blocks.map((block) => block.last).find((op) => op?.has('unregistered'));
  if (unknown) throw new UnsupportedError(`'${unknown.name}' is not supported`, unknown.location);
  const last = exitOf(region);
  const body = new Block();
  const builder = new Builder(body, owner.location);
  const values = region.entry.arguments.map(({ type, location }) => body.addArgument(type, location));
  const outcome = new Lifter(new BlockGraph(region)).emit(builder, region.entry, values);
  const exit = outcome.get('out');
  if (!last || !exit) throw new UnsupportedError('this code never returns', owner.location);
  if (outcome.size > 1)
    throw new UnsupportedError('a loop has several ways in, which is not supported', owner.location);
  builder.insert(new Operation(last.definition, exit.values, [], last.attributes, [], last.location));
  for (const block of region.blocks.splice(0).reverse()) while (block.last) block.last.erase();
  region.append(body);
}

class Lifter {
  constructor(private readonly graph: BlockGraph) {}

  /** Emits `block`, and all that it dominates. */
  emit(builder: Builder, block: Block, values: readonly Value[]): Outcome {
    const [children, loop] = [this.graph.childrenOf(block), this.graph.loopAt(block)];
    const [inside, after] = [true, false].map((isInside) => children.filter((child) => loop.has(child) === isInside));
    const turn = (inner: Builder, carried: readonly Value[]): Outcome =>
      this.follow(inner, moveBlock(inner, block, carried), inside);
    return this.follow(builder, loop.size > 0 ? repeat(builder, block, values, turn) : turn(builder, values), after);
  }

  /** Runs each of `blocks` in turn, if control has reached it. */
  private follow(builder: Builder, first: Outcome, blocks: readonly Block[]): Outcome {
    return blocks.reduce((outcome, block) => {
      const exit = outcome.get(block);
      if (!exit) return outcome;
      outcome.delete(block);
      if (outcome.size === 0) return this.emit(builder, block, exit.values);
      return choose(builder, exit.isTaken, [(inner) => this.emit(inner, block, exit.values), () => outcome]);
    }, first);
  }
}

function moveBlock(builder: Builder, block: Block, values: readonly Value[]): Outcome {
  block.arguments.forEach((argument, at) => argument.replaceAllUsesWith(values[at]));
  for (const op of block.operations.slice(0, -1)) builder.insert(op);
  const [{ terminator }, edges] = [block, edgesOf(block)];
  const condition = standardInput.cf.condBr.match(terminator)?.condition;
  const always = scalarConstant(builder, i1, 1);
  const only = (target: Block | 'out', passed: readonly Value[]): Outcome =>
    new Map([[target, { isTaken: always, values: passed }]]);
  const branches = edges.map((edge) => () => only(edge.target, edge.values));
  const choice = standardInput.cf.switchOp.match(terminator);
  terminator.erase();
  if (choice) return testCases(builder, choice.flag, choice.case_values, branches);
  if (!condition) return only(edges.at(0)?.target ?? 'out', terminator.operands);
  if (edges[0].target === edges[1].target) return choose(builder, condition, branches);
  const flags = [condition, arith.xori.build(builder, { lhs: condition, rhs: always }).result];
  return new Map(edges.map((edge, at) => [edge.target, { isTaken: flags[at], values: edge.values }]));
}

/** `branches` has the default first. */
function testCases(
  builder: Builder,
  flag: Value,
  cases: readonly number[],
  branches: readonly (() => Outcome)[],
): Outcome {
  if (cases.length === 0) return branches[0]();
  const rhs = scalarConstant(builder, flag.type as ScalarType, cases[0]);
  const condition = arith.cmpi.build(builder, { predicate: 'eq', lhs: flag, rhs }).result;
  return choose(builder, condition, [
    branches[1],
    (inner) => testCases(inner, flag, cases.slice(1), branches.toSpliced(1, 1)),
  ]);
}

/** An `scf.if` whose results say where either branch goes. */
function choose(builder: Builder, condition: Value, branches: readonly ((inner: Builder) => Outcome)[]): Outcome {
  const builders = branches.map(() => new Builder(new Block(), builder.location));
  const outcomes = branches.map((branch, at) => branch(builders[at]));
  const all: Outcome = new Map(outcomes.flatMap((outcome) => [...outcome]));
  const yields = builders.map((inner, at) => {
    const operands = [...all].flatMap(([target, example]) => {
      const own = outcomes[at].get(target);
      return own ? valuesOf(own) : valuesOf(example).map(({ type }) => placeholder(inner, type));
    });
    return scf.yieldOp.build(inner, { operands });
  });
  const parts = { regions: builders.map(({ block }) => new Region(block)), resultTypes: typesOf(yields[0].operands) };
  return rebound(all, scf.ifOp.build(builder, { condition }, parts).results);
}

/** An `scf.while` that runs `turn` for as long as that goes back to `header`. */
function repeat(
  builder: Builder,
  header: Block,
  initial: readonly Value[],
  turn: (inner: Builder, carried: readonly Value[]) => Outcome,
): Outcome {
  const before = new Block(typesOf(initial));
  const inner = new Builder(before, builder.location);
  const outcome = turn(inner, before.arguments);
  // The blocks that follow the loop are still where they were, and may use what the header defined.
  const escaping = [...before.arguments, ...before.operations.flatMap(({ results }) => results)].flatMap((value) => {
    const uses = value.uses.filter(({ user }) => !ancestorIn(before, user));
    return uses.length > 0 ? [{ value, uses }] : [];
  });
  const exits = [...outcome.values()].flatMap(valuesOf);
  const forwarded = [...exits, ...escaping.map(({ value }) => value)];
  scf.condition.build(inner, { condition: (outcome.get(header) as Exit).isTaken, forwarded });
  const after = builder.region(typesOf(forwarded), (next, values) => {
    scf.yieldOp.build(next, { operands: rebound(outcome, values).get(header)?.values });
  });
  const parts = { regions: [new Region(before), after], resultTypes: typesOf(forwarded) };
  const { results } = scf.whileOp.build(builder, { initial }, parts);
  escaping.forEach(({ uses }, at) => uses.forEach((use) => use.set(results[exits.length + at])));
  const ended = rebound(outcome, results);
  ended.delete(header);
  return ended;
}

function valuesOf({ isTaken, values }: Exit): Value[] {
  return [isTaken, ...values];
}

/** `outcome`, with its values replaced in order by `replacements`. */
function rebound(outcome: Outcome, replacements: readonly Value[]): Outcome {
  const rest = [...replacements];
  return new Map(
    [...outcome].map(([target, exit]) => {
      const [isTaken, ...values] = rest.splice(0, 1 + exit.values.length);
      return [target, { isTaken, values }];
    }),
  );
}
