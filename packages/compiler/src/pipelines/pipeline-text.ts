// MLIR's syntax for pass pipelines: `builtin.module(func.func(canonicalize,cse),pass{switch name=value list=a,b})`.
import { LIMITS, UsageError } from '@weft/ir-core';

export interface PipelineOption {
  readonly name: string;
  /** A switch may have none. The items of a list are joined by commas. */
  readonly value?: string;
  readonly offset: number;
}

/** A pass or a registered pipeline, with its options; or the name of an op, with the elements to run on each such op. */
export interface PipelineElement {
  readonly name: string;
  readonly offset: number;
  readonly options: readonly PipelineOption[];
  readonly nested?: readonly PipelineElement[];
}

const NAME = /[\w.$-]+/y;
const ITEM = /"([^"]*)"|'([^']*)'|([^\s,{}"']*)/y;
const SPACE = /\s*/y;

export function parsePipeline(text: string): PipelineElement[] {
  return new PipelineParser(text).pipeline();
}

/** A refusal that points at a place in the pipeline. */
export function pipelineError(text: string, offset: number, message: string): UsageError {
  return new UsageError(`${message}\n${text.replace(/\s/g, ' ')}\n${' '.repeat(offset)}^`);
}

class PipelineParser {
  private offset = 0;
  private depth = 0;

  constructor(private readonly text: string) {}

  pipeline(): PipelineElement[] {
    const elements = this.elements();
    return this.offset < this.text.length ? this.expected('nothing more') : elements;
  }

  private elements(): PipelineElement[] {
    const elements: PipelineElement[] = [];
    do elements.push(this.element());
    while (this.accept(','));
    return elements;
  }

  private element(): PipelineElement {
    const { name, offset } = this.name('the name of a pass');
    if (this.accept('{')) return { name, offset, options: this.options() };
    if (!this.accept('(')) return { name, offset, options: [] };
    if (this.accept(')')) return { name, offset, options: [], nested: [] };
    const [most] = LIMITS.regions;
    if (++this.depth > most) throw pipelineError(this.text, offset, `the pass pipeline nests more than ${most} deep`);
    const nested = this.elements();
    this.depth--;
    return this.accept(')') ? { name, offset, options: [], nested } : this.expected("',' or ')'");
  }

  private options(): PipelineOption[] {
    const options: PipelineOption[] = [];
    while (!this.accept('}')) {
      const option = this.name("an option or '}'");
      options.push(this.acceptHere('=') ? { ...option, value: this.value() } : option);
    }
    return options;
  }

  /** A value ends at a space, unless it is in quotes or is a list in braces. */
  private value(): string {
    const isBraced = this.acceptHere('{');
    const items: string[] = [];
    do {
      if (isBraced) this.match(SPACE);
      const [, doubleQuoted, singleQuoted, bare] = this.match(ITEM) ?? [];
      items.push(doubleQuoted ?? singleQuoted ?? bare);
    } while (isBraced ? this.accept(',') : this.acceptHere(','));
    if (isBraced && !this.accept('}')) this.expected("',' or '}'");
    return items.join(',');
  }

  private name(description: string): { name: string; offset: number } {
    this.match(SPACE);
    const { offset } = this;
    return { name: this.match(NAME)?.[0] ?? this.expected(description), offset };
  }

  private accept(character: string): boolean {
    this.match(SPACE);
    return this.acceptHere(character);
  }

  private acceptHere(character: string): boolean {
    const isThere = this.text[this.offset] === character;
    if (isThere) this.offset++;
    return isThere;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.text);
    this.offset += match?.[0].length ?? 0;
    return match;
  }

  private expected(description: string): never {
    const found = this.offset < this.text.length ? `'${this.text[this.offset]}'` : 'its end';
    throw pipelineError(this.text, this.offset, `expected ${description} in the pass pipeline, but found ${found}`);
  }
}
