// The passes and pipelines that a session can run by name.
import { flowPasses, flowTransformationPipeline } from '@weft/flow-transforms';
import { inputConversionPasses } from '@weft/input-conversion';
import { namesOf, type Option, type Options, type Pass, type Pipeline } from '@weft/ir-core';
import { flowSettingsOf } from '../compiled-evaluator.ts';
import { autoInputConversion, commonInputConversion, lowerPluginOps } from '../input-phase.ts';
import { passesOf, requireUnique, type PluginRegistry } from '../registry.ts';
import { takingInputOps } from './input-ops.ts';

/** A pass or a pipeline. */
export interface CatalogueEntry extends Pipeline, Pick<Pass, 'aliases' | 'isModuleWide'> {
  readonly kind: 'pass' | 'pipeline';
  /** The plugin that declares it, or the part of the compiler. */
  readonly origin: string;
}

/** Passes that depend on the target are made for the first one chosen. A plugin need not be active. */
export function catalogueOf(registry: PluginRegistry, options: Options): CatalogueEntry[] {
  const capabilities = registry.preferredTarget(options)?.capabilities(options) ?? { maxBindings: Infinity };
  const settings = { ...flowSettingsOf(registry, options), capabilities, sharesModule: false };
  const seen = new Set<Pass>();
  const entries = (origin: string, passes: readonly Pass[], pipelines: readonly Pipeline[] = []): CatalogueEntry[] => [
    ...passes.filter((pass) => !seen.has(pass) && seen.add(pass)).map((pass) => entryOf(pass, origin)),
    ...pipelines.map((pipeline) => ({ ...pipeline, kind: 'pipeline' as const, origin })),
  ];
  const catalogue = [
    ...entries('input', [
      autoInputConversion(registry),
      commonInputConversion,
      ...inputConversionPasses,
      lowerPluginOps,
    ]),
    ...entries('flow', flowPasses(settings), [flowTransformationPipeline(settings)]).map((entry) => ({
      ...entry,
      passes: (values: Options) => takingInputOps(entry.passes(values), registry),
    })),
    ...registry.plugins.flatMap((plugin) => entries(plugin.name, passesOf(plugin), plugin.pipelines)),
  ];
  requireUnique('pass', catalogue.flatMap(namesOf));
  return catalogue;
}

function entryOf(pass: Pass, origin: string): CatalogueEntry {
  const { name, summary, aliases, isModuleWide, options = [], localOptions = [] } = pass;
  const named = [...localOptions, ...options].map((option): [string, Option] => [
    option.nameInPass ?? option.name,
    option,
  ]);
  const entry = { name, summary, aliases, isModuleWide, options: Object.fromEntries(named) };
  return { ...entry, kind: 'pass', origin, passes: () => [pass] };
}
