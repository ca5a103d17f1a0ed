// How tensors flow among the dispatches of each function, read from the IR at the end of the flow phase.
import { flow } from '@weft/dialect-flow';
import { describeOrigin, referencedSymbols, SymbolTable, symbolNameOf } from '@weft/ir-core';
import type { Block, Operation, Value } from '@weft/ir-core';

export interface GraphNode {
  readonly kind: 'argument' | 'result' | 'dispatch' | 'host';
  /** A dispatch's is that of its executable. */
  readonly name: string;
  readonly types: string;
  /** The positions of the nodes whose tensors it reads. They all come before it. */
  readonly sources: readonly number[];
  /** How many of a dispatch's tensors are constant. */
  readonly weights?: number;
  readonly line?: number;
  readonly origin?: string;
}

export interface DispatchGraph {
  readonly name: string;
  /** In the order in which they run. */
  readonly nodes: readonly GraphNode[];
}

/** They give another view of a tensor, or its size, and move no data. */
const VIEWS = new Set(['flow.tensor.reshape', 'flow.tensor.tie_shape', 'util.optimization_barrier']);
const SIZES = new Set(['tensor.dim']);

export function dispatchGraphs(module: Operation): DispatchGraph[] {
  const symbols = new SymbolTable(module);
  const functions = module.body.operations.filter((op) => op.name === 'func.func' && op.regions[0].blocks.length > 0);
  return functions.map((op) => ({ name: symbolNameOf(op) ?? '', nodes: new GraphReader(symbols).read(op) }));
}

const isTensor = ({ type }: Value): boolean => type.kind === 'tensor';
const typesOf = (values: readonly Value[]): string =>
  values.map(({ type }) => type.text.replace(/^tensor<(.*)>$/, '$1')).join(', ');

/** The `weft.name` of a function's argument or result. */
function declaredName(op: Operation, list: 'arg_attrs' | 'res_attrs', position: number): string | undefined {
  const all = op.attributes[list];
  const own = all?.kind === 'array' ? all.elements.at(position) : undefined;
  const name = own?.kind === 'dictionary' ? own.entries['weft.name'] : undefined;
  return name?.kind === 'string' ? name.value : undefined;
}

class GraphReader {
  readonly #nodes: GraphNode[] = [];
  /** The nodes on which each value depends directly. */
  readonly #producers = new Map<Value, readonly number[]>();

  constructor(private readonly symbols: SymbolTable) {}

  read(op: Operation): GraphNode[] {
    for (const [at, value] of op.body.arguments.entries()) {
      const name = declaredName(op, 'arg_attrs', at) ?? `argument ${at}`;
      this.#add({ kind: 'argument', name, types: typesOf([value]) }, [], [value]);
    }
    for (const [at, value] of this.#block(op.body).entries()) {
      const name = declaredName(op, 'res_attrs', at) ?? `result ${at}`;
      this.#add({ kind: 'result', name, types: typesOf([value]) }, [value], []);
    }
    return this.#nodes;
  }

  /** Gives what the block yields. */
  #block(block: Block): readonly Value[] {
    for (const op of block.operations.slice(0, -1)) this.#operation(op);
    return block.terminator.operands;
  }

  #operation(op: Operation): void {
    const { name, operands, results, location } = op;
    const { source, offset } = location;
    const place = { line: source?.isText ? source.position(offset).line : undefined, origin: describeOrigin(location) };
    const host = { kind: 'host', name, types: typesOf(results), ...place } as const;
    const [symbol] = referencedSymbols(op);
    const tensors = operands.filter(isTensor);
    if (flow.dispatch.is(op)) {
      const weights = tensors.filter((value) => this.#sourcesOf([value]).length === 0).length;
      this.#add({ ...host, kind: 'dispatch', name: symbol, weights }, operands, results);
    } else if (op.regions.length > 0) {
      // A loop or a branch is a node at each end, which keeps the graph free of cycles.
      const blocks = op.regions.flatMap((region) => region.blocks);
      const entering = blocks.flatMap((block) => block.arguments);
      const start = this.#add(host, operands, entering);
      const yielded = blocks.flatMap((block) => this.#block(block));
      this.#add({ ...host, name: `end of ${name}` }, yielded, results, entering.length > 0 ? [] : [start]);
    } else if (name.startsWith('util.global.')) {
      if (this.symbols.find(symbol)?.attributes.is_mutable)
        this.#add({ ...host, name: `${results.length > 0 ? 'load' : 'store'} @${symbol}` }, operands, results);
    } else if (VIEWS.has(name) || tensors.length === 0) {
      for (const result of results) this.#producers.set(result, this.#sourcesOf(operands));
    } else if (!SIZES.has(name)) {
      this.#add(host, operands, results);
    }
  }

  #sourcesOf(values: readonly Value[]): number[] {
    return [...new Set(values.flatMap((value) => this.#producers.get(value) ?? []))];
  }

  #add(
    node: Omit<GraphNode, 'sources'>,
    reads: readonly Value[],
    gives: readonly Value[],
    after: number[] = [],
  ): number {
    const position = this.#nodes.push({ ...node, sources: [...this.#sourcesOf(reads), ...after] }) - 1;
    for (const value of gives) this.#producers.set(value, [position]);
    return position;
  }
}
