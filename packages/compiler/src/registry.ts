// What a session's plugins add: their options, and the dialects, input types and targets of those that are active.
import { coreDialects } from '@weft/flow-transforms';
import { BUILT_IN_INPUT_TYPES, inputDialects } from '@weft/input-conversion';
import { defineOption, UsageError } from '@weft/ir-core';
import type { Dialect, InputType, Option, Options, Pass, Plugin, SourceFormat, Target } from '@weft/ir-core';

interface Named {
  readonly name: string;
}

const inputTypesOf = (plugin: Plugin): readonly InputType[] => plugin.inputTypes ?? [];
const targetsOf = (plugin: Plugin): readonly Target[] => plugin.targets ?? [];
const spellingsOf = ({ name, aliases = [] }: Target): string[] => [name, ...aliases];
const isActiveByDefault = ({ activation }: Plugin): boolean => activation !== 'explicit';
const namesOf = (items: readonly Named[]): string[] => items.map(({ name }) => name);

const LOCAL = 'local';

export class PluginRegistry {
  /** The flags that choose among the plugins, and those that the plugins declare, active or not. */
  readonly options: readonly Option[];
  private readonly requestedPlugins: Option<'list'>;
  private readonly requestedInputType: Option<'string'>;
  private readonly requestedTargets: Option<'list'>;
  private readonly requestedDevices: Option<'list'>;

  constructor(readonly plugins: readonly Plugin[]) {
    const [inputTypes, targets] = [plugins.flatMap(inputTypesOf), plugins.flatMap(targetsOf)];
    const inputTypeNames = [...BUILT_IN_INPUT_TYPES, ...namesOf(inputTypes)];
    requireUnique('plugin', namesOf(plugins));
    requireUnique('input type', inputTypeNames);
    requireUnique('target', targets.flatMap(spellingsOf));

    const usualTargets = plugins.filter(isActiveByDefault).flatMap(targetsOf);
    const defaultTarget = usualTargets.find(({ isDefault }) => isDefault) ?? usualTargets[0];
    this.requestedPlugins = defineOption({
      name: 'iree-plugin',
      kind: 'list',
      default: [],
      choices: namesOf(plugins),
      help: 'Activate plugins that are not active by default.',
    });
    this.requestedInputType = defineOption({
      name: 'iree-input-type',
      kind: 'string',
      default: 'auto',
      choices: inputTypeNames,
      help: "The source's dialect. `none` is linalg on tensors.",
    });
    this.requestedTargets = defineOption({
      name: 'iree-hal-target-backends',
      aliases: ['iree-hal-local-target-device-backends'],
      kind: 'list',
      default: defaultTarget ? [defaultTarget.name] : [],
      choices: namesOf(targets),
      synonyms: new Map(targets.flatMap(({ name, aliases = [] }) => aliases.map((alias) => [alias, name]))),
      help: 'The targets that the module holds. The runtime takes the best that can run.',
    });
    this.requestedDevices = defineOption({
      name: 'iree-hal-target-device',
      kind: 'list',
      default: [LOCAL],
      choices: [...new Set([LOCAL, ...targets.flatMap(({ device }) => device ?? [])])],
      help: "IREE's newer way to name targets: a kind of GPU, or `local` for those of --iree-hal-local-target-device-backends.",
    });
    const declared = plugins.flatMap((plugin) => [
      ...(plugin.options ?? []),
      ...passesOf(plugin).flatMap((pass) => pass.options ?? []),
    ]);
    this.options = [
      this.requestedInputType,
      this.requestedTargets,
      this.requestedDevices,
      this.requestedPlugins,
      ...new Set(declared),
    ];
  }

  dialects(options: Options): Dialect[] {
    return [...coreDialects, ...inputDialects, ...this.active(options).flatMap((plugin) => plugin.dialects ?? [])];
  }

  sourceFormats(options: Options): SourceFormat[] {
    return this.active(options).flatMap((plugin) => plugin.sourceFormats ?? []);
  }

  inputTypes(options: Options): InputType[] {
    return this.active(options).flatMap(inputTypesOf);
  }

  targets(options: Options): Target[] {
    return this.active(options).flatMap(targetsOf);
  }

  /** The passes that the active plugins add to a compilation at one place. */
  passesAt(place: 'inputPasses' | 'preprocessingPasses', options: Options): Pass[] {
    return this.active(options).flatMap((plugin) => plugin[place] ?? []);
  }

  /** The value of `--iree-input-type`, which is built in or belongs to an active plugin. */
  chosenInputType(options: Options): string {
    const name = options.get(this.requestedInputType);
    return BUILT_IN_INPUT_TYPES.includes(name) ? name : this.find('input type', name, inputTypesOf, options).name;
  }

  chosenTargets(options: Options): Target[] {
    const names = this.targetNames(options);
    if (names.length === 0)
      throw new UsageError(`there is no target to compile for; name one in --${this.requestedTargets.name}`);
    return names.map((name) => this.find('target', name, targetsOf, options));
  }

  /** The first of the chosen targets, if its plugin is active. */
  preferredTarget(options: Options): Target | undefined {
    return this.targets(options).find(({ name }) => name === this.targetNames(options)[0]);
  }

  /** Those of the devices, in their order, and then any other that a flag names. */
  private targetNames(options: Options): string[] {
    const [all, listed] = [this.plugins.flatMap(targetsOf), options.get(this.requestedTargets)];
    const ofDevices = options
      .get(this.requestedDevices)
      .flatMap((device) => (device === LOCAL ? listed : (all.find((target) => target.device === device)?.name ?? [])));
    return [...new Set([...ofDevices, ...(options.isSet(this.requestedTargets) ? listed : [])])];
  }

  private active(options: Options): Plugin[] {
    const requested = options.get(this.requestedPlugins);
    return this.plugins.filter((plugin) => isActiveByDefault(plugin) || requested.includes(plugin.name));
  }

  private find<T extends Named>(
    kind: string,
    name: string,
    itemsOf: (plugin: Plugin) => readonly T[],
    options: Options,
  ): T {
    const item = this.active(options)
      .flatMap(itemsOf)
      .find((each) => each.name === name);
    if (item) return item;
    const owner = this.plugins.find((plugin) => namesOf(itemsOf(plugin)).includes(name));
    throw new UsageError(`the ${kind} ${name} needs --${this.requestedPlugins.name}=${owner?.name}`);
  }
}

/** Every pass that a plugin declares, wherever it runs. */
export function passesOf({ inputPasses = [], passes = [], preprocessingPasses = [] }: Plugin): Pass[] {
  return [...inputPasses, ...passes, ...preprocessingPasses];
}

export function requireUnique(kind: string, names: readonly string[]): void {
  const repeated = names.find((name, position) => names.indexOf(name) !== position);
  if (repeated !== undefined) throw new UsageError(`the ${kind} ${repeated} is registered twice`);
}
