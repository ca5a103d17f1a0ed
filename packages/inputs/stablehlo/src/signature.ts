// What callers see of an entry point: the names that JAX recorded, and which arguments are donated.
import { abiAttributes, abiDescription, func } from '@weft/dialect-standard';
import { attr, Builder, originName } from '@weft/ir-core';
import type { Attributes, Operation, SymbolTable, Value } from '@weft/ir-core';
import { buildFunction } from '@weft/tensor-builder';
import type { Port, Signature, Tensor, TensorBuilder } from '@weft/tensor-builder';
import { declaredTypeOf, fromPort, portTypeOf, toPort } from './lowering.ts';

export const DONATION = 'tf.aliasing_output';

/** Inserts the function that stands for `entryPoint`. `body` works in the types that it declares. */
export function buildEntryPoint(
  entryPoint: Operation,
  symbols: SymbolTable,
  body: (builder: TensorBuilder, inputs: Tensor[]) => readonly Tensor[],
): void {
  buildFunction(Builder.before(entryPoint), signatureOf(entryPoint, symbols), (builder, given) => {
    const inputs = given.map((input, at) => fromPort(input, entryPoint.body.arguments[at]));
    return body(builder, inputs).map(toPort);
  });
}

function signatureOf(entryPoint: Operation, symbols: SymbolTable): Signature {
  const { sym_name, arg_attrs, res_attrs } = func.func.read(entryPoint);
  const parameters = entryPoint.body.arguments.map((argument, at): Port => {
    const attributes: Attributes = arg_attrs.at(at) ?? {};
    return {
      type: portTypeOf(declaredTypeOf(argument)),
      name:
        abiDescription(attributes).name ??
        jaxPath(attributes, 'jax.arg_info') ??
        originName(argument.location) ??
        nameInCallee(argument, symbols),
      attributes: DONATION in attributes ? { [DONATION]: attributes[DONATION] } : {},
    };
  });
  const results = entryPoint.body.terminator.operands.map((result, at): Port => ({
    type: portTypeOf(declaredTypeOf(result)),
    name: abiDescription(res_attrs.at(at)).name ?? resultName(res_attrs.at(at) ?? {}),
    attributes: abiAttributes({ mutates: abiDescription(res_attrs.at(at)).mutates }),
  }));
  return { name: sym_name, parameters: withUniqueNames(parameters), results: withUniqueNames(results) };
}

function jaxPath(attributes: Attributes, key: string): string | undefined {
  return (key in attributes && attr.string.decode(attributes[key])) || undefined;
}

/**
 * A returned dict's key, or a field, is to a result what a parameter's name is to an argument, so `result['params']['w']`
 * becomes `params['w']`. Older versions of JAX leave out the word `result`.
 */
function resultName(attributes: Attributes): string | undefined {
  return jaxPath(attributes, 'jax.result_info')?.replace(/^(?:result)?(?:\['([^'\\]+)'\]|\.(?=\w))/, '$1');
}

/** With symbolic shapes, JAX's `main` only checks the shapes, and calls the function that has the names. */
function nameInCallee(argument: Value, symbols: SymbolTable): string | undefined {
  const use = argument.uses.find(({ user }) => func.call.match(user)?.callee.startsWith('_wrapped_jax_export_main'));
  return use && originName(symbols.get(func.call.read(use.user).callee).body.arguments[use.index].location);
}

/** A name that several share identifies none of them. */
function withUniqueNames(ports: readonly Port[]): Port[] {
  const counts = new Map<string | undefined, number>();
  for (const { name } of ports) counts.set(name, (counts.get(name) ?? 0) + 1);
  return ports.map((port) => (counts.get(port.name) === 1 ? port : { ...port, name: undefined }));
}
