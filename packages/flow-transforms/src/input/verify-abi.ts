// Checks that the runtime will be able to call the module.
import { func } from '@weft/dialect-standard';
import { InvalidInputError, isPublic, UnsupportedError, type Pass } from '@weft/ir-core';

/** Refuses a module whose public functions the runtime could not call. */
export const verifyAbi: Pass = {
  name: 'weft-verify-abi',
  summary: 'Checks that there is a public function, and that each takes and returns only tensors.',
  isModuleWide: true,
  run(module) {
    const exported = module.body.operations.filter((op) => func.func.is(op) && isPublic(op));
    if (exported.length === 0) {
      const notes =
        module.location.source?.bytes.length === 0 ? ['the file is empty; download or export it again'] : [];
      throw new InvalidInputError('the module has no public function to call', module.location, notes);
    }
    for (const op of exported) {
      const { sym_name: name, function_type: signature } = func.func.read(op);
      if (op.regions[0].blocks.length === 0)
        throw new InvalidInputError(`@${name} is public, but has no body`, op.location);
      const scalar = [...signature.inputs, ...signature.results].find(({ kind }) => kind !== 'tensor');
      if (!scalar) continue;
      const note = `use a tensor of rank 0, such as tensor<${scalar.kind === 'index' ? 'i64' : scalar.text}>`;
      throw new UnsupportedError(`@${name} is public, so it can't take or return ${scalar.text}`, op.location, [note]);
    }
  },
};
