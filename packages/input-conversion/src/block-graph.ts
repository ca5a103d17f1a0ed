// The graph that branches make of a region's blocks, and its dominator tree.
import { passedBySwitch, standardInput } from '@weft/dialect-standard';
import type { Block, Operation, Region, Value } from '@weft/ir-core';

const { cf } = standardInput;

export interface Edge {
  readonly target: Block;
  readonly values: readonly Value[];
}

/** A conditional branch has two: first the one taken where its condition holds. A switch's first is its default. */
export function edgesOf({ terminator, region }: Block): Edge[] {
  const [plain, conditional] = [cf.br.match(terminator), cf.condBr.match(terminator)];
  const choice = cf.switchOp.match(terminator);
  const passed = choice
    ? passedBySwitch(choice)
    : conditional
      ? [conditional.whenTrue, conditional.whenFalse]
      : [terminator.operands];
  const { blocks } = region as Region;
  return (
    (plain ?? conditional ?? choice)?.successors.map((to, at) => ({ target: blocks[to], values: passed[at] })) ?? []
  );
}

/** One of the terminators that leave the region. */
export function exitOf({ blocks }: Region): Operation | undefined {
  return blocks.find((block) => edgesOf(block).length === 0)?.terminator;
}

export class BlockGraph {
  private readonly predecessors = new Map<Block, Block[]>();
  private readonly dominators = new Map<Block, Block>();
  private readonly children = new Map<Block, Block[]>();

  constructor({ entry }: Region) {
    const postorder: Block[] = [];
    const visit = (block: Block): void => {
      this.predecessors.set(block, []);
      for (const { target } of edgesOf(block)) {
        if (!this.predecessors.has(target)) visit(target);
        this.predecessorsOf(target).push(block);
      }
      postorder.push(block);
    };
    visit(entry);
    // Where each loop has one way in, edges that go back change no dominator, so one sweep finds them all.
    for (const block of postorder.reverse().slice(1)) {
      const earlier = this.predecessorsOf(block).filter((from) => from === entry || this.dominators.has(from));
      const nearest = earlier.reduce((a, b) => this.commonDominator(a, b));
      this.dominators.set(block, nearest);
      if (!this.children.get(nearest)?.push(block)) this.children.set(nearest, [block]);
    }
  }

  /** The blocks that `block` immediately dominates, each before those that it leads to. */
  childrenOf(block: Block): Block[] {
    return this.children.get(block) ?? [];
  }

  /** The blocks of the loop that starts at `header`. It is empty if no branch goes back there. */
  loopAt(header: Block): Set<Block> {
    const loop = new Set(this.predecessorsOf(header).filter((from) => this.dominatorsOf(from).includes(header)));
    for (const block of loop) if (block !== header) this.predecessorsOf(block).forEach((from) => loop.add(from));
    return loop;
  }

  private predecessorsOf(block: Block): Block[] {
    return this.predecessors.get(block) ?? [];
  }

  /** From `block` itself up to the entry. */
  private dominatorsOf(block: Block): Block[] {
    const chain = [block];
    for (let next; (next = this.dominators.get(chain[chain.length - 1]));) chain.push(next);
    return chain;
  }

  private commonDominator(a: Block, b: Block): Block {
    const others = new Set(this.dominatorsOf(b));
    return this.dominatorsOf(a).find((block) => others.has(block)) as Block;
  }
}
