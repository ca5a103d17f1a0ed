// The flags that fix a graph's dynamic dims, and supply the shapes that a file leaves out.
import { areCompatibleShapes, closestMatch, defineOption, DYNAMIC, UsageError } from '@weft/ir-core';
import type { Option, Options } from '@weft/ir-core';

const dim = defineOption({
  name: 'dim',
  kind: 'list',
  default: [],
  help: "Fix a named dim of an ONNX model's inputs, as NAME=SIZE.",
});

export const inputShape = defineOption({
  name: 'input-shape',
  kind: 'list',
  default: [],
  help: "Give the shape of an ONNX model's input, as NAME=1x3x?x224 or NAME=scalar. NAME may be a position.",
});

/** `--dim` and `--input-shape`. */
export const shapeOptions: readonly Option[] = [dim, inputShape];

export interface DeclaredInput {
  /** Its name or, if it has none, its position. */
  readonly label: string;
  readonly shape: readonly number[] | undefined;
  readonly dimNames: readonly string[];
}

/** A name may itself hold a `=`. */
function assignments(options: Options, option: Option<'list'>, value: RegExp, form: string): Map<string, string> {
  const given = new Map<string, string>();
  for (const item of options.get(option)) {
    const at = item.lastIndexOf('=');
    const [name, text] = [item.slice(0, at), item.slice(at + 1)];
    if (at < 1 || !value.test(text)) throw new UsageError(`--${option.name} takes ${form}, not '${item}'`);
    if ((given.get(name) ?? text) !== text)
      throw new UsageError(`--${option.name} makes '${name}' both ${given.get(name)} and ${text}`);
    given.set(name, text);
  }
  return given;
}

const dimsOf = (options: Options): Map<string, string> => assignments(options, dim, /^\d{1,15}$/, 'NAME=SIZE');
const shapesOf = (options: Options): Map<string, string> =>
  assignments(options, inputShape, /^(scalar|(\d{1,15}|\?)(x(\d{1,15}|\?))*)$/, 'NAME=SHAPE, such as x=1x3x?x224');

/** Refuses a flag that names nothing in any of the graphs. */
export function checkShapeFlags(graphs: readonly (readonly DeclaredInput[])[], options: Options): void {
  const check = (option: Option, name: string, noun: string, names: readonly string[], advice = ''): void => {
    if (names.includes(name)) return;
    const suggestion = closestMatch(name, names);
    const known = names.length > 0 ? `they are ${[...new Set(names)].join(', ')}` : `there are none${advice}`;
    const fault = `--${option.name}: '${name}' is not one of the model's ${noun}; ${known}`;
    throw new UsageError(suggestion ? `${fault}. Did you mean ${suggestion}?` : fault);
  };
  const inputs = graphs.flat();
  const dimNames = inputs.flatMap((input) => input.dimNames).filter(Boolean);
  for (const name of dimsOf(options).keys()) check(dim, name, 'named dims', dimNames, `, so use --${inputShape.name}`);
  for (const name of shapesOf(options).keys()) {
    const isPosition = graphs.some((graph) => graph.some((_, position) => `${position}` === name));
    if (!isPosition)
      check(
        inputShape,
        name,
        'inputs',
        inputs.map(({ label }) => label),
      );
  }
}

/** Each input's shape under the flags, or undefined if its rank is still unknown. They only ever narrow a shape. */
export function narrowedShapes(inputs: readonly DeclaredInput[], options: Options): (readonly number[] | undefined)[] {
  const [dims, shapes] = [dimsOf(options), shapesOf(options)];
  const isLabel = (name: string): boolean => inputs.some(({ label }) => label === name);
  return inputs.map(({ label, shape, dimNames }, position) => {
    const known = shape?.map((size, axis) => Number(dims.get(dimNames[axis]) ?? size));
    const text = shapes.get(label) ?? (isLabel(`${position}`) ? undefined : shapes.get(`${position}`));
    if (text === undefined) return known;
    const given = text === 'scalar' ? [] : text.split('x').map((size) => (size === '?' ? DYNAMIC : Number(size)));
    if (!known) return given;
    if (areCompatibleShapes(known, given)) return known.map((size, axis) => Math.max(size, given[axis]));
    const declared = known.map((size) => (size === DYNAMIC ? '?' : size)).join('x') || 'scalar';
    throw new UsageError(`--${inputShape.name}: the input '${label}' is ${declared}, so it can't be ${text}`);
  });
}
