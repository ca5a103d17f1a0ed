// The ops of scf that input conversion expresses in the others.
import { attr, defineOp, type Operation } from '@weft/ir-core';
import { printResultTypes, terminated, yieldOp } from '../scf-syntax.ts';
import { typesOf, verifyIndices, verifyTypes } from '../type-rules.ts';

export { forall, inParallel } from './forall.ts';

function verifyYields({ regions, results }: Operation): string | undefined {
  const yields = regions.flatMap(({ blocks }) => blocks.map(({ terminator }) => terminator).filter(yieldOp.is));
  return yields.map(({ operands }) => verifyTypes('to yield values', operands, typesOf(results))).find(Boolean);
}

/** Runs its region once. The region may have several blocks. */
export const executeRegion = defineOp({
  name: 'scf.execute_region',
  results: 'many',
  regions: 1,
  traits: ['pure-if-body-is'],
  format: [
    {
      parse(parser, state) {
        state.resultTypes = parser.accept('->') ? parser.resultTypes() : [];
        parser.accept('no_inline');
      },
      print: (printer, _, op) => printResultTypes(printer, op),
    },
    'regions attr-dict',
  ],
  verify: (_, op) => verifyYields(op),
});

/** The first region is the default, and each case has one of the others. */
export const indexSwitch = defineOp({
  name: 'scf.index_switch',
  operands: { selector: 'one' },
  attributes: { cases: attr.integers },
  results: 'many',
  regions: 'many',
  traits: ['pure-if-body-is'],
  format: [
    '$selector attr-dict',
    {
      attributes: ['cases'],
      parse(parser, state) {
        const cases: number[] = (state.fields.cases = []);
        state.resultTypes = parser.accept('->') ? (parser.peek('(') ? parser.resultTypes() : parser.types()) : [];
        while (parser.accept('case')) {
          cases.push(parser.integer());
          state.regions.push(terminated(parser.region([])));
        }
        parser.expect('default');
        state.regions.unshift(terminated(parser.region([])));
      },
      print(printer, { cases }, op) {
        if (op.results.length > 0) printer.token('->');
        printer.typesOf(op.results);
        [...cases, undefined].forEach((value, at) => {
          printer.token(value === undefined ? 'default' : `case ${value}`);
          printer.region(op.regions[(at + 1) % op.regions.length]);
        });
      },
    },
  ],
  verify({ selector, cases }, op) {
    if (op.regions.length !== cases.length + 1) return 'needs a region for each case, and a default';
    if (!cases.every(Number.isSafeInteger)) return 'needs cases below 2^53 in magnitude';
    return verifyIndices('selector', [selector], 1) ?? verifyYields(op);
  },
});
