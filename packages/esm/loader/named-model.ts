// A model whose arguments and results go by name.

import { WeftError } from '@weft/module-format';
import { checkOptions } from '@weft/runtime/internal';
import type { DeviceTensor, Input, Model, Tensor } from '@weft/runtime';
import { keysOf } from '../src/keys.ts';

type Inputs = Readonly<Record<string, Input>>;

interface Options {
  readonly keep?: readonly string[];
  readonly donate?: readonly string[];
  readonly signal?: AbortSignal;
}

/** No name from the model becomes one of its properties, so none can hide a method or make it a thenable. */
export function withNames(model: Model) {
  const functions = new Map(
    Object.entries(model.functions).map(([name, { inputs, outputs }]) => [
      name,
      { inputs: positionsOf(keysOf(inputs, 'input')), outputs: positionsOf(keysOf(outputs, 'output')) },
    ]),
  );
  const main = functions.size === 1 ? [...functions.keys()][0] : 'main';

  async function call(name: string, inputs: Inputs = {}, options: Options = {}) {
    const keys = functions.get(name);
    if (!keys) throw new WeftError(`the module has no function called '${name}'; it has ${listOf(functions)}`);
    const failure = (message: string) => new WeftError(`${name}: ${message}`);
    const choose = (role: 'input' | 'output', chosen: readonly string[] = []) => {
      if (!Array.isArray(chosen)) throw failure(`${role}s must be chosen by a list of names`);
      return chosen.map((key) => {
        const position = keys[`${role}s`].get(key);
        if (position !== undefined) return position;
        throw failure(`no ${role} is called '${key}'; the ${role}s are ${listOf(keys[`${role}s`])}`);
      });
    };

    if (typeof inputs !== 'object' || inputs === null || Symbol.iterator in inputs) {
      throw failure(`the inputs go by name, in one object; they are ${listOf(keys.inputs)}`);
    }
    choose('input', Object.keys(inputs));
    const values = [...keys.inputs.keys()].map((key) => {
      if (!Object.hasOwn(inputs, key)) throw failure(`the input '${key}' is missing`);
      return inputs[key];
    });
    checkOptions(options, ['keep', 'donate', 'signal']);
    const [keep, donate] = [choose('output', options.keep), choose('input', options.donate)];

    const { results, kept } = await model.invoke(values, { function: name, keep, donate, signal: options.signal });
    const onDevice = new Map(keep.map((position, index) => [position, kept[index]]));
    let next = 0;
    return Object.fromEntries<Tensor | DeviceTensor>(
      [...keys.outputs].map(([key, position]) => [key, onDevice.get(position) ?? results[next++]]),
    );
  }

  return {
    device: model.device,
    threads: model.threads,
    notes: model.notes,
    call,
    run: (inputs?: Inputs, options?: Options) => call(main, inputs, options),
    upload: (tensor: Tensor) => model.upload(tensor),
    dispose: () => model.dispose(),
  };
}

function positionsOf(keys: readonly string[]): ReadonlyMap<string, number> {
  return new Map(keys.map((key, position) => [key, position]));
}

function listOf(named: ReadonlyMap<string, unknown>): string {
  return [...named.keys()].map((key) => `'${key}'`).join(', ') || 'none';
}
