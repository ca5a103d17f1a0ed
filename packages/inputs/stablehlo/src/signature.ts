// What callers see of an entry point: the names that JAX recorded, and which arguments are donated.
import { abiAttributes, abiDescription, func } from '@weft/dialect-standard';
import { attr, originName, type Attributes, type Operation, type SymbolTable, type Value } from '@weft/ir-core';
import type { Port, Signature } from '@weft/tensor-builder';
import { declaredTypeOf } from './lowering.ts';

export const DONATION = 'tf.aliasing_output';

export function signatureOf(entryPoint: Operation, symbols: SymbolTable): Signature {
  const { sym_name, arg_attrs, res_attrs } = func.func.read(entryPoint);
  const parameters = entryPoint.body.arguments.map((argument, at): Port => {
    const attributes: Attributes = arg_attrs.at(at) ?? {};
    return {
      type: declaredTypeOf(argument),
      name: givenName(attributes, 'jax.arg_info') ?? originName(argument.location) ?? nameInCallee(argument, symbols),
      attributes: DONATION in attributes ? { [DONATION]: attributes[DONATION] } : {},
    };
  });
  const results = entryPoint.body.terminator.operands.map((result, at): Port => ({
    type: declaredTypeOf(result),
    name: givenName(res_attrs.at(at) ?? {}, 'jax.result_info'),
    attributes: abiAttributes({ mutates: abiDescription(res_attrs.at(at)).mutates }),
  }));
  return { name: sym_name, parameters: withUniqueNames(parameters), results: withUniqueNames(results) };
}

function givenName(attributes: Attributes, key: string): string | undefined {
  return abiDescription(attributes).name ?? ((key in attributes && attr.string.decode(attributes[key])) || undefined);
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
