// Embeds external parameters, after which they fold and pack as any constant does.
import { parameterSpecOf, util } from '@weft/dialect-util';
import { DenseElements, InvalidInputError, removeDeadSymbols, type Pass, type TensorType } from '@weft/ir-core';
import { findParameters, providersFor, WeftError, type ParameterProvider } from '@weft/module-format';

/** Scopes that no provider serves stay external. */
export function importParameters(providers: readonly ParameterProvider[]): Pass {
  return {
    name: 'iree-io-import-parameters',
    summary: 'Replaces external parameters by their values.',
    isModuleWide: true,
    async run(module, { report }) {
      removeDeadSymbols(module);
      const all = module.body.operations.flatMap((op) => {
        const spec = parameterSpecOf(op);
        return spec ? [{ ...spec, op }] : [];
      });
      const scopes = [...new Set(all.map(({ scope }) => scope))];
      const serving = new Map(scopes.map((scope) => [scope, providersFor(scope, all, providers)]));
      for (const { name } of providers.filter((provider) => ![...serving.values()].flat().includes(provider))) {
        const listed = scopes.map((scope) => `'${scope}'`).join(', ');
        const cause =
          scopes.length === 0 ? 'has no external parameters' : `has parameters only in the scopes ${listed}`;
        report({ severity: 'warning', message: `nothing is imported from ${name}: the program ${cause}` });
      }

      const specs = all.filter(({ scope }) => serving.get(scope)?.length);
      try {
        for (const [index, entry] of findParameters(specs, providers).entries()) {
          const { op, key } = specs[index];
          const type = util.global.read(op).type as TensorType;
          util.global.update(op, { initial_value: DenseElements.fromBytes(type, await entry.read(0, entry.size)) });
          op.location = { ...op.location, origin: { kind: 'name', name: key } };
        }
      } catch (error) {
        throw error instanceof WeftError ? new InvalidInputError(error.message) : error;
      }
    },
  };
}
