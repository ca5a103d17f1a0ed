// From the text of a pass pipeline to a list of passes on the module.
import { closestMatch, moduleOp, namesOf, UsageError } from '@weft/ir-core';
import type { Dialect, OpDefinition, Options, Pass } from '@weft/ir-core';
import type { CatalogueEntry } from './catalogue.ts';
import { parsePipeline, pipelineError, type PipelineElement, type PipelineOption } from './pipeline-text.ts';
import { nestedIn, withOptions, type Anchor } from './scoped-passes.ts';

/** What names in a pipeline refer to, and the values of the options that it doesn't give. */
export interface PipelineScope {
  readonly catalogue: readonly CatalogueEntry[];
  readonly dialects: readonly Dialect[];
  readonly options: Options;
}

export function resolvePipeline(text: string, { catalogue, dialects, options }: PipelineScope): Pass[] {
  const anchors = anchorsOf(dialects);
  const entries = new Map(catalogue.flatMap((entry) => namesOf(entry).map((name) => [name, entry] as const)));
  const fail = ({ offset }: { offset: number }, message: string): never => {
    throw pipelineError(text, offset, message);
  };
  const suggestion = (name: string, known: Iterable<string>): string => {
    const match = closestMatch(name, known);
    return match ? `; did you mean ${match}?` : '';
  };

  const setOption = (entry: CatalogueEntry, values: Options, given: PipelineOption): Options => {
    const names = Object.keys(entry.options);
    if (!names.includes(given.name)) {
      const known = names.length > 0 ? `its options are ${names.join(', ')}` : 'it takes none';
      fail(given, `${entry.name} has no option '${given.name}'; ${known}`);
    }
    try {
      return values.with(entry.options[given.name], given.value, `the option ${given.name} of ${entry.name}`);
    } catch (error) {
      if (error instanceof UsageError) fail(given, error.message);
      throw error;
    }
  };

  /** `within` names the enclosing anchor, if that is a function rather than a module. */
  const resolve = (element: PipelineElement, within?: string): readonly Pass[] => {
    const { name, nested } = element;
    if (nested) {
      const anchor =
        anchors.get(name) ??
        fail(element, `'${name}' is no op that passes can run on${suggestion(name, anchors.keys())}`);
      if (within) fail(element, `no pipeline can be nested in ${within}(...)`);
      const isModule = anchor !== 'any' && anchor.traits.has('symbol-table');
      return nested.flatMap((each) => resolve(each, isModule ? undefined : name)).map((pass) => nestedIn(anchor, pass));
    }
    const entry =
      entries.get(name) ?? fail(element, `there is no pass or pipeline '${name}'${suggestion(name, entries.keys())}`);
    const values = element.options.reduce((earlier, given) => setOption(entry, earlier, given), options);
    const passes = entry.passes(values);
    if (within && passes.some(({ isModuleWide }) => isModuleWide))
      fail(element, `${name} works on a whole module, so it can't be nested in ${within}(...)`);
    return values === options ? passes : passes.map((pass) => withOptions(pass, values));
  };

  const elements = parsePipeline(text);
  const [root, surplus] = elements;
  if (!root.nested)
    fail(root, `a pass pipeline must be wrapped in the op that it runs on, as in ${moduleOp.name}(cse)`);
  // Older versions of MLIR left the module out, as in `func.func(cse),symbol-dce`.
  const isWrapped = root.name === moduleOp.name || root.name === 'any';
  if (isWrapped && surplus) fail(surplus, `this is outside the ${root.name}(...) that wraps the pass pipeline`);
  return (isWrapped ? (root.nested ?? []) : elements).flatMap((element) => resolve(element));
}

function anchorsOf(dialects: readonly Dialect[]): Map<string, Anchor> {
  const named = (op: OpDefinition): [string, OpDefinition] => [op.name, op];
  const definitions = dialects.flatMap(({ ops, aliases = {} }) => [...ops.map(named), ...Object.entries(aliases)]);
  const isolated = [named(moduleOp), ...definitions].filter(([, { traits }]) => traits.has('isolated'));
  return new Map<string, Anchor>([['any', 'any'], ...isolated]);
}
