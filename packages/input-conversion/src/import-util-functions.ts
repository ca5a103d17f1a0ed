// `util.func` and `util.call` are read as their twins in func. This does the same for `util.return`, which initializers keep.
import { func } from '@weft/dialect-standard';
import { util } from '@weft/dialect-util';
import { Builder, type Pass } from '@weft/ir-core';

export const importUtilFunctions: Pass = {
  name: 'weft-import-util-functions',
  summary: 'Ends each function in func.return.',
  run(module) {
    for (const op of module.body.operations) {
      const last = func.func.is(op) ? op.regions[0].blocks.at(0)?.last : undefined;
      if (!last || !util.ret.is(last)) continue;
      func.ret.build(Builder.before(last), { operands: last.operands });
      last.erase();
    }
  },
};
