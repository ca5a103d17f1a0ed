// Writes the text of an executable. Sizes are named, so that one description serves for static and dynamic shapes.

export type Sizes = Readonly<Record<string, number>>;

export interface TensorText {
  readonly name: string;
  readonly type: string;
  readonly element: string;
  /** Each is the name of a size, or a number. */
  readonly axes: readonly string[];
}

export interface Parameter extends TensorText {
  /** Gives the element at each offset. By default they are small and pseudo-random. */
  readonly values?: (offset: number, random: () => number) => number | bigint;
}

/** An input of a generic, and its map's results. By default those are its own axes. */
type Input = TensorText | readonly [TensorText, string];

const words = (text: string): string[] => text.split(' ').filter(Boolean);
const listOf = (tensors: readonly TensorText[]): string =>
  `${tensors.map(({ name }) => name).join(', ')} : ${tensors.map(({ type }) => type).join(', ')}`;

export class DispatchWriter {
  readonly parameters: Parameter[] = [];
  /** The parameters that the results update in place. */
  readonly tied: TensorText[] = [];
  private readonly lines: string[] = [];

  /** The sizes that are not `fixed` become arguments. In a body, each size `n` is the index `%n`. */
  constructor(
    private readonly fixed: Sizes,
    readonly dynamic: readonly string[],
  ) {
    for (const [name, size] of Object.entries(fixed)) this.lines.push(`%${name} = arith.constant ${size} : index`);
  }

  input(axes: string, element = 'f32', values?: Parameter['values']): TensorText {
    const parameter = { ...this.fresh(axes, element), name: `%in${this.parameters.length}`, values };
    this.parameters.push(parameter);
    const sizes = this.sizesOf(parameter);
    if (sizes === '') return parameter;
    return this.define(axes, element, (type) => `flow.tensor.tie_shape ${parameter.name} : ${type}{${sizes}}`);
  }

  /** An input that the next result updates in place. */
  destination(axes: string, element = 'f32'): TensorText {
    const tensor = this.input(axes, element);
    this.tied.push(this.parameters[this.parameters.length - 1]);
    return tensor;
  }

  empty(axes: string, element = 'f32'): TensorText {
    return this.define(axes, element, (type) => `tensor.empty(${this.sizesOf(this.fresh(axes, element))}) : ${type}`);
  }

  fill(axes: string, element: string, literal: string): TensorText {
    const empty = this.empty(axes, element);
    const scalar = `%s${this.lines.length}`;
    this.lines.push(`${scalar} = arith.constant ${literal} : ${element}`);
    return this.define(
      axes,
      element,
      (type) => `linalg.fill ins(${scalar} : ${element}) outs(${listOf([empty])}) -> ${type}`,
    );
  }

  /** `[%m, 4]`, or `[7, 4]` where m is fixed. */
  mixed(items: string): string {
    return `[${words(items).map((item) => (this.dynamic.includes(item) ? `%${item}` : (this.fixed[item] ?? item)))}]`;
  }

  slice(source: TensorText, offsets: string, axes: string, steps: string): TensorText {
    const window = [offsets, axes, steps].map((items) => this.mixed(items)).join(' ');
    return this.define(
      axes,
      source.element,
      (type) => `tensor.extract_slice ${source.name}${window} : ${source.type} to ${type}`,
    );
  }

  insert(source: TensorText, into: TensorText, offsets: string, steps: string): TensorText {
    const window = [offsets, source.axes.join(' '), steps].map((items) => this.mixed(items)).join(' ');
    return this.op(
      [into],
      `tensor.insert_slice ${source.name} into ${into.name}${window} : ${source.type} into ${into.type}`,
    )[0];
  }

  /** An elementwise generic. Its body's arguments are `%a`, `%b` and so on, and it yields `%y`. */
  map(axes: string, element: string, inputs: readonly Input[], body: string): TensorText {
    return this.generic('', inputs, [this.empty(axes, element)], `${body}\nlinalg.yield %y : ${element}`)[0];
  }

  /** Combines `input` along the `reduced` loops with one op. */
  reduce(input: Input, reduced: string, initial: TensorText, combiner: string): TensorText {
    const { element } = initial;
    return this.generic(
      reduced,
      [input],
      [initial],
      `%y = ${combiner} %b, %a : ${element}\nlinalg.yield %y : ${element}`,
    )[0];
  }

  /** Loops are named after their sizes: the outputs' axes, then the `reduced` ones. */
  generic(reduced: string, inputs: readonly Input[], outputs: readonly TensorText[], body: string): TensorText[] {
    const loops = [...outputs[0].axes, ...words(reduced)];
    const accesses = [...inputs, ...outputs].map((input) =>
      'name' in input ? ([input, input.axes.join()] as const) : input,
    );
    const tensors = accesses.map(([tensor]) => tensor);
    const maps = accesses.map(([, results]) => `affine_map<(${loops}) -> (${results})>`);
    const iterators = loops.map((_, at) => (at < outputs[0].axes.length ? '"parallel"' : '"reduction"'));
    const elements = tensors.map(({ element }, at) => `%${'abcdefgh'[at]}: ${element}`);
    return this.op(
      outputs,
      `linalg.generic {indexing_maps = [${maps}], iterator_types = [${iterators}]}
        ${inputs.length > 0 ? `ins(${listOf(tensors.slice(0, inputs.length))})` : ''} outs(${listOf(outputs)}) {
        ^bb0(${elements}): ${body}
      } -> (${outputs.map(({ type }) => type)})`,
    );
  }

  /** Any op, whose results have the types of `like`. */
  op(like: readonly TensorText[], text: string): TensorText[] {
    const results = like.map((tensor, at) => ({ ...tensor, name: `%t${this.lines.length}_${at}` }));
    this.lines.push(`${results.map(({ name }) => name).join(', ')} = ${text}`);
    return results;
  }

  finish(results: readonly TensorText[]): string {
    const parameters = [
      ...this.parameters.map(({ name, type }) => `${name}: ${type}`),
      ...this.dynamic.map((name) => `%${name}: index`),
    ];
    return `flow.executable private @kernel { builtin.module {
      func.func @kernel(${parameters.join(', ')}) -> (${results.map(({ type }) => type)}) {
        ${this.lines.join('\n')}
        return ${listOf(results)}
      }
    } }`;
  }

  /** A public function that dispatches the executable, given the values of its dynamic sizes. */
  caller(name: string, results: readonly TensorText[], sizes: Sizes): string {
    const parameters = this.parameters.map(({ name, type }) => `${name}: ${type}`);
    const operands = [...this.parameters, ...this.dynamic.map((size) => ({ name: `%${size}`, type: 'index' }))];
    const sized = results.map((result, at) => {
      const dynamic = this.sizesOf(result);
      return (this.tied[at]?.name ?? result.type) + (dynamic && `{${dynamic}}`);
    });
    return `func.func @${name}(${parameters}) -> (${results.map(({ type }) => type)}) {
      ${this.dynamic.map((size) => `%${size} = arith.constant ${sizes[size]} : index`).join('\n')}
      ${results.map((_, at) => `%r${at}`)} = flow.dispatch @kernel::@kernel(${operands.map(({ name }) => name)})
        : (${operands.map(({ type }) => type)}) -> (${sized})
      return ${results.map((_, at) => `%r${at}`)} : ${results.map(({ type }) => type)}
    }`;
  }

  private define(axes: string, element: string, text: (type: string) => string): TensorText {
    const like = this.fresh(axes, element);
    return this.op([like], text(like.type))[0];
  }

  private fresh(axes: string, element: string): TensorText {
    const shape = words(axes).map((axis) => (this.dynamic.includes(axis) ? '?' : (this.fixed[axis] ?? axis)));
    return { name: '', type: `tensor<${[...shape, element].join('x')}>`, element, axes: words(axes) };
  }

  private sizesOf({ axes }: TensorText): string {
    return axes.flatMap((axis) => (this.dynamic.includes(axis) ? `%${axis}` : [])).join(', ');
  }
}
