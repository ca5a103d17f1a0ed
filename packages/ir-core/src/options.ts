// Options. Each is declared once, and the command line, the session API and `--help` derive from that.
import { closestMatch, UsageError } from './diagnostics.ts';

interface OptionValues {
  boolean: boolean;
  integer: number;
  number: number;
  string: string;
  list: readonly string[];
}

/** The declaration of a flag. */
export interface Option<Kind extends keyof OptionValues = keyof OptionValues> {
  /** The flag, without its dashes. */
  readonly name: string;
  readonly kind: Kind;
  readonly default: OptionValues[Kind];
  readonly help: string;
  /** The values that a string, or each item of a list, may have. */
  readonly choices?: readonly string[];
  /** Other spellings of choices, each with the one that it is taken as. */
  readonly synonyms?: ReadonlyMap<string, string>;
  /** Other names for the flag. */
  readonly aliases?: readonly string[];
  /** What it is called in `pass{name=value}`, if not `name`. */
  readonly nameInPass?: string;
}

/** Declares a flag, so that `Options.get` gives its value the right type. */
export function defineOption<Kind extends keyof OptionValues>(option: Option<Kind>): Option<Kind> {
  return option;
}

/** Every name of an option or a pass. */
export function namesOf({ name, aliases = [] }: Pick<Option, 'name' | 'aliases'>): string[] {
  return [name, ...aliases];
}

type OptionValue = OptionValues[keyof OptionValues];

/** The values of a set of options. */
export class Options {
  private values = new Map<string, OptionValue>();

  constructor(readonly declarations: readonly Option[]) {}

  get<Kind extends keyof OptionValues>(option: Option<Kind>): OptionValues[Kind] {
    return (this.values.get(option.name) as OptionValues[Kind] | undefined) ?? option.default;
  }

  /** Whether a flag gave `option` its value. */
  isSet(option: Option): boolean {
    return this.values.has(option.name);
  }

  /** Takes flags such as `--name=value`. A list that is named twice gathers its items. If one flag is bad, none is set. */
  setFlags(flags: readonly string[]): void {
    const given = new Map<string, OptionValue>();
    for (const flag of flags) {
      const [, name, text] = /^--?([^=]+)(?:=(.*))?$/s.exec(flag) ?? [];
      if (name === undefined) throw new UsageError(`'${flag}' is not a flag; write --name=value`);
      const option = this.find(name);
      const [earlier, value] = [given.get(option.name), parseValue(option, text)];
      given.set(option.name, typeof earlier === 'object' && typeof value === 'object' ? [...earlier, ...value] : value);
    }
    this.values = new Map([...this.values, ...given]);
  }

  /** The options as `--name=value`. */
  getFlags({ nonDefaultOnly = false }: { nonDefaultOnly?: boolean } = {}): string[] {
    return this.declarations
      .filter((option) => !nonDefaultOnly || `${this.get(option)}` !== `${option.default}`)
      .map((option) => `--${option.name}=${this.get(option)}`);
  }

  /** A copy that later flags don't change. */
  snapshot(): Options {
    const copy = new Options(this.declarations);
    copy.values = this.values;
    return copy;
  }

  /** A copy in which `option`, which need not be one of the declarations, has the value of `text`. Messages call it `label`. */
  with(option: Option, text: string | undefined, label: string): Options {
    const copy = new Options(this.declarations);
    copy.values = new Map(this.values).set(option.name, parseValue(option, text, label));
    return copy;
  }

  private find(name: string): Option {
    const option = this.declarations.find((each) => namesOf(each).includes(name));
    if (option) return option;
    const suggestion = closestMatch(
      name,
      this.declarations.map((each) => each.name),
    );
    throw new UsageError(`unknown flag --${name}${suggestion ? `; did you mean --${suggestion}?` : ''}`);
  }
}

function parseValue(
  { name, kind, choices, synonyms }: Option,
  text: string | undefined,
  label = `--${name}`,
): OptionValue {
  const refuse = (expected: string, found = text): never => {
    throw new UsageError(`${label} takes ${expected}${found === undefined ? '' : `, not '${found}'`}`);
  };
  const choose = (item: string): string =>
    !choices || choices.includes(item) ? item : (synonyms?.get(item) ?? refuse(`one of ${choices.join(', ')}`, item));
  switch (kind) {
    case 'boolean':
      return /^(true|1)$/i.test(text ?? 'true') || (!/^(false|0)$/i.test(text ?? '') && refuse('true or false'));
    case 'integer':
      return /^-?\d+$/.test(text ?? '') ? Number(text) : refuse('an integer');
    case 'number':
      return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : refuse('a number');
    case 'string':
      return choose(text ?? refuse('a value'));
    case 'list':
      return (text ?? refuse('a value')).split(',').filter(Boolean).map(choose);
  }
}
