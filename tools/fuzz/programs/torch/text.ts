// Writes a program in the torch dialect, as torch-mlir's FX importer does.
import { tensorBytes, tensorToNumbers, type ElementType, type Tensor } from '@weft/module-format';
import {
  isInteger,
  isOperation,
  isUnsigned,
  type Block,
  type Operation,
  type Program,
  type Shaped,
} from '../program.ts';
import type { Value } from '../program.ts';
import { isList, type Argument, type Detail } from './builder.ts';

interface Typed {
  readonly name: string;
  readonly type: string;
}

/** PyTorch's `ScalarType`, without the complex half that has number 8. */
// prettier-ignore
const DTYPES: Readonly<Partial<Record<ElementType, number>>> = {
  ui8: 0, i8: 1, i16: 2, i32: 3, i64: 4, f16: 5, f32: 6, f64: 7, 'complex<f32>': 9, 'complex<f64>': 10, i1: 11, bf16: 15,
};

const GIVES_LIST = /split|chunk|unbind/;

const elementText = (x: Pick<Shaped, 'type'>): string => (isInteger(x) && !isUnsigned(x) ? `s${x.type}` : x.type);
const namesOf = (values: readonly Typed[]): string => values.map(({ name }) => name).join(', ');
const typesOf = (values: readonly Typed[]): string => values.map(({ type }) => type).join(', ');
const declared = (values: readonly Typed[]): string => values.map(({ name, type }) => `${name}: ${type}`).join(', ');

function typed(value: Value): Typed {
  const sizes = value.shape.map((size) => (typeof size === 'number' ? size : '?'));
  return { name: `%${value.name}`, type: `!torch.vtensor<[${sizes}],${elementText(value)}>` };
}

function literal(tensor: Tensor): string {
  const values = tensorToNumbers(tensor).values();
  const nested = ([size, ...rest]: readonly number[]): string =>
    size === undefined ? `${values.next().value === 1}` : `[${Array.from({ length: size }, () => nested(rest))}]`;
  const hex = `"0x${Buffer.from(tensorBytes(tensor)).toString('hex')}"`;
  const elements = tensor.data.length === 0 ? '' : tensor.type === 'i1' ? nested(tensor.shape) : hex;
  return `dense<${elements}> : tensor<${[...tensor.shape, elementText(tensor)].join('x')}>`;
}

class Writer {
  readonly lines: string[] = [];
  private nameCount = 0;

  statements({ statements }: Block<Detail>): void {
    for (const statement of statements) {
      if (isOperation(statement)) this.operation(statement);
      else {
        const { name, type } = typed(statement.results[0]);
        this.lines.push(`${name} = torch.vtensor.literal(${literal(statement.tensor)}) : ${type}`);
      }
    }
  }

  private define(type: string, text: string): Typed {
    const name = `%${this.nameCount++}`;
    this.lines.push(`${name} = ${text}`);
    return { name, type };
  }

  private call(op: string, args: readonly Typed[], type: string): Typed {
    return this.define(type, `torch.${op} ${namesOf(args)} : ${typesOf(args)} -> ${type}`);
  }

  private argument(argument: Argument, operands: readonly Value[]): Typed {
    const constant = (kind: string, text: string): Typed =>
      this.define(`!torch.${kind}`, `torch.constant.${kind} ${text}`);
    if (argument === null) return constant('none', '');
    if (typeof argument === 'string') return constant('str', `"${argument}"`);
    if (typeof argument !== 'object') return constant(typeof argument === 'number' ? 'int' : 'bool', `${argument}`);
    if ('operand' in argument) return typed(operands[argument.operand]);
    if ('int' in argument) return constant('int', argument.int);
    if ('dtype' in argument) return constant('int', `${DTYPES[argument.dtype]}`);
    if ('float' in argument)
      return constant(
        'float',
        `0x${new BigUint64Array(Float64Array.of(Number(argument.float)).buffer)[0].toString(16)}`,
      );
    const items = (isList(argument) ? argument : argument.args).map((item) => this.argument(item, operands));
    if (!isList(argument)) return this.call(`aten.${argument.formula}`, items, `!torch.${argument.kind}`);
    const item = argument.includes(null) ? 'optional<vtensor>' : (items.at(0)?.type.match(/\.(\w+)/)?.[1] ?? 'int');
    const type = `!torch.list<${item}>`;
    return this.define(type, `torch.prim.ListConstruct ${namesOf(items)} : (${typesOf(items)}) -> ${type}`);
  }

  private operation({ op, operands, detail, regions, results: values }: Operation<Detail>): void {
    const [args, results] = [detail.map((argument) => this.argument(argument, operands)), values.map(typed)];
    const start = `${namesOf(results)} =`;
    if (op === 'prim.If') {
      this.lines.push(`${start} torch.prim.If ${args[0].name} -> (${typesOf(results)}) {`);
      regions.forEach((region, at) => {
        this.statements(region);
        const yielded = region.results.map(typed);
        this.lines.push(`torch.prim.If.yield ${namesOf(yielded)} : ${typesOf(yielded)}`, at === 0 ? '} else {' : '}');
      });
    } else if (op === 'prim.Loop') {
      this.lines.push(`${start} torch.prim.Loop ${namesOf(args.slice(0, 2))}, init(${namesOf(args.slice(2))}) {`);
      this.loopBody(regions[0], args[1]);
      this.lines.push(`} : (${typesOf(args)}) -> (${typesOf(results)})`);
    } else if (GIVES_LIST.test(op)) {
      const list = this.call(op, args, '!torch.list<vtensor>');
      this.lines.push(`${start} torch.prim.ListUnpack ${list.name} : ${list.type} -> ${typesOf(results)}`);
    } else if (op.startsWith('aten._')) {
      this.lines.push(
        `${start} torch.operator "torch.${op}"(${namesOf(args)}) : (${typesOf(args)}) -> (${typesOf(results)})`,
      );
    } else this.lines.push(`${start} torch.${op} ${namesOf(args)} : ${typesOf(args)} -> ${typesOf(results)}`);
  }

  /** Its first parameter is the turn. If it has as many results as parameters, the first says whether to go on. */
  private loopBody(body: Block<Detail>, always: Typed): void {
    const [[turn, ...carried], results] = [body.parameters.map(typed), body.results.map(typed)];
    const counter = { name: `${turn.name}_int`, type: '!torch.int' };
    this.lines.push(
      `^bb0(${declared([counter, ...carried])}):`,
      `${turn.name} = torch.prim.NumToTensor.Scalar ${counter.name} : !torch.int -> ${turn.type}`,
    );
    this.statements(body);
    const next = results.slice(-carried.length);
    const goesOn = results.length > next.length ? this.call('aten.Bool.Tensor', [results[0]], '!torch.bool') : always;
    this.lines.push(`torch.prim.Loop.condition ${goesOn.name}, iter(${namesOf(next)} : ${typesOf(next)})`);
  }
}

export function programText(program: Program<Detail>): string {
  const [writer, results] = [new Writer(), program.results.map(typed)];
  writer.statements(program);
  const signature = `func.func @main(${declared(program.parameters.map(typed))}) -> (${typesOf(results)}) {`;
  return `${[signature, ...writer.lines, `return ${namesOf(results)} : ${typesOf(results)}`].join('\n  ')}\n}\n`;
}
