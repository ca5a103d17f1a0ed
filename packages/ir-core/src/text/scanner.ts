// Reads words, numbers, strings and punctuation straight from a file's bytes. Every method skips spaces and comments first.
import { InvalidInputError } from '../diagnostics.ts';
import { checkLimit } from '../limits.ts';
import type { Location, SourceFile } from '../location.ts';

const [NEWLINE, RETURN, QUOTE, PERCENT, MINUS, DOT, SLASH, BACKSLASH] = [...'\n\r"%-./\\'].map((character) =>
  character.charCodeAt(0),
);

function characterClass(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}

const decoder = new TextDecoder();

function decode(token: Uint8Array): string {
  checkLimit('tokenBytes', token.length);
  return decoder.decode(token);
}

const SPACE = characterClass(/[ \t\r\n]/);
const DIGIT = characterClass(/\d/);
const HEX_DIGIT = characterClass(/[\da-fA-F]/);
const WORD_START = characterClass(/[a-zA-Z_]/);
const WORD = characterClass(/[\w$.]/);
const SUFFIX = characterClass(/[\w$.-]/);
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '<': '>' };
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', '"': '"', '\\': '\\' };

/** Results or an alias with their `=`, an op's name, a block's label, or the resources. */
const STATEMENT = /^(?:[%#!][\w$.:%, -]+=|"?[a-z_]\w*\.\w|(?:return|call|module)\b|\^|\{-#)/i;
const LONGEST_STATEMENT_START = 200;

export class Scanner {
  /** The next byte to read. Assign what `mark` gave to go back. */
  offset = 0;
  protected readonly bytes: Uint8Array;
  protected depth = 0;
  /** The greatest `depth` since this was last reset. */
  protected deepest = 0;

  constructor(readonly source: SourceFile) {
    this.bytes = source.bytes;
  }

  /** The offset of the next token. */
  mark(): number {
    const { bytes } = this;
    for (;;) {
      while (this.offset < bytes.length && SPACE[bytes[this.offset]]) this.offset++;
      if (bytes[this.offset] !== SLASH || bytes[this.offset + 1] !== SLASH) return this.offset;
      while (this.offset < bytes.length && bytes[this.offset] !== NEWLINE && bytes[this.offset] !== RETURN)
        this.offset++;
    }
  }

  get atEnd(): boolean {
    return this.mark() >= this.bytes.length;
  }

  locationAt(offset: number): Location {
    return { source: this.source, offset };
  }

  fail(message: string, offset = this.mark(), notes?: readonly string[]): never {
    throw new InvalidInputError(message, this.locationAt(offset), notes);
  }

  expected(what: string): never {
    if (this.atEnd) this.fail(`expected ${what}, but the file ends here`);
    const ahead = decode(this.bytes.subarray(this.offset, this.offset + 32));
    const found = /^[%#@!^]?[\w$.]+|^[^\p{Cc}\uFFFD]/u.exec(ahead)?.[0];
    return this.fail(`expected ${what}, but found ${found ? `'${found}'` : 'bytes that are not text'}`);
  }

  /** Whether `text` comes next. A keyword must be a whole word. */
  peek(text: string): boolean {
    const start = this.mark();
    for (let i = 0; i < text.length; i++) if (this.bytes[start + i] !== text.charCodeAt(i)) return false;
    return !(WORD_START[text.charCodeAt(0)] && WORD[this.bytes[start + text.length]]);
  }

  accept(text: string): boolean {
    const found = this.peek(text);
    if (found) this.offset += text.length;
    return found;
  }

  /** Reads all of `texts`, or nothing. */
  acceptAll(texts: readonly string[]): boolean {
    const start = this.offset;
    const found = texts.every((text) => this.accept(text));
    if (!found) this.offset = start;
    return found;
  }

  expect(...texts: string[]): void {
    for (const text of texts) if (!this.accept(text)) this.expected(`'${text}'`);
  }

  /** Items separated by commas, between `open` and `close`. */
  list<T>(open: string, close: string, item: () => T): T[] {
    this.expect(open);
    const items: T[] = [];
    if (this.accept(close)) return items;
    this.nested(() => {
      do items.push(item());
      while (this.accept(','));
    });
    if (!this.accept(close)) this.expected(`',' or '${close}'`);
    return items;
  }

  /** Runs a recursive step, refusing depths that would overflow the stack. */
  nested<T>(step: () => T): T {
    this.reach(++this.depth);
    const result = step();
    this.depth--;
    return result;
  }

  protected reach(depth: number): void {
    checkLimit('brackets', depth);
    this.deepest = Math.max(this.deepest, depth);
  }

  get atWord(): boolean {
    return WORD_START[this.bytes[this.mark()]] === 1;
  }

  get atNumber(): boolean {
    const start = this.mark();
    return DIGIT[this.bytes[this.bytes[start] === MINUS ? start + 1 : start]] === 1;
  }

  word(): string {
    return this.atWord ? this.take(WORD) : this.expected('a name');
  }

  /** The name after a sigil such as `%` or `#`. */
  suffix(sigil: string): string {
    if (!this.peek(sigil) || !SUFFIX[this.bytes[this.offset + 1]]) this.expected(`a name that starts with '${sigil}'`);
    this.offset++;
    return this.take(sigil === '%' || sigil === '^' ? SUFFIX : WORD);
  }

  symbolName(): string {
    if (!this.peek('@"')) return this.suffix('@');
    this.offset++;
    return this.string();
  }

  /** A decimal integer. In `2x3`, it reads only the 2. */
  integer(): number {
    if (!this.atNumber) this.expected('an integer');
    const start = this.offset;
    const value = this.accept('-') ? -this.take(DIGIT) || 0 : +this.take(DIGIT);
    return Math.abs(value) <= 2 ** 63 ? value : this.fail('this integer does not fit in 64 bits', start);
  }

  /** The text of a decimal, hexadecimal or floating-point number. */
  numberText(): string {
    if (!this.atNumber) this.expected('a number');
    const sign = this.accept('-') ? '-' : '';
    if (this.accept('0x')) return `${sign}0x${this.take(HEX_DIGIT) || this.expected('hexadecimal digits')}`;
    const start = this.offset;
    this.skip(DIGIT);
    if (this.bytes[this.offset] === DOT) {
      this.offset++;
      this.skip(DIGIT);
    }
    const exponent = /^[eE][+-]?(?=\d)/.exec(this.ascii(this.offset, Math.min(this.offset + 3, this.bytes.length)));
    if (exponent) {
      this.offset += exponent[0].length;
      this.skip(DIGIT);
    }
    return sign + this.ascii(start, this.offset);
  }

  string(): string {
    const start = this.mark();
    const raw = this.rawString();
    if (!raw.includes(BACKSLASH)) return decode(raw);
    const bytes = new Uint8Array(raw.length);
    let length = 0;
    for (let at = 0; at < raw.length; at++) {
      if (raw[at] !== BACKSLASH) bytes[length++] = raw[at];
      else if (HEX_DIGIT[raw[at + 1]] && HEX_DIGIT[raw[at + 2]]) {
        bytes[length++] = parseInt(String.fromCharCode(raw[++at], raw[++at]), 16);
      } else {
        const escaped = ESCAPES[String.fromCharCode(raw[++at])] ?? this.fail('unknown escape in a string', start + at);
        bytes[length++] = escaped.charCodeAt(0);
      }
    }
    return decode(bytes.subarray(0, length));
  }

  /** The bytes between a string's quotes, as a view of the file. */
  rawString(): Uint8Array {
    const start = this.mark();
    if (!this.accept('"')) this.expected('a string');
    for (;;) {
      const end = this.bytes.indexOf(QUOTE, this.offset);
      if (end < 0) this.fail('this string never ends', start);
      let backslashes = 0;
      while (this.bytes[end - 1 - backslashes] === BACKSLASH) backslashes++;
      this.offset = end + 1;
      if (backslashes % 2 === 0) return this.bytes.subarray(start + 1, end);
    }
  }

  /** The text between an opening bracket of any kind and its match. */
  bracketed(): string {
    const start = this.mark();
    const closers: string[] = [];
    do {
      if (this.atEnd) this.fail('this bracket is never closed', start);
      if (this.peek('"')) this.rawString();
      else if (!this.accept('->')) {
        const character = String.fromCharCode(this.bytes[this.offset++]);
        if (character in CLOSERS) this.reach(closers.push(CLOSERS[character]));
        else if (character === closers.at(-1)) closers.pop();
      }
    } while (closers.length > 0);
    return decode(this.bytes.subarray(start + 1, this.offset - 1));
  }

  /** Skips to the next line, outside any bracket, that starts a statement. Stops at a brace that it didn't open. */
  skipStatement(): void {
    for (let end = this.offset; !this.atEnd && !this.peek('}'); end = this.offset) {
      const startsLine = this.bytes.subarray(end, this.offset).includes(NEWLINE);
      if (startsLine && STATEMENT.test(this.ascii(this.offset, this.offset + LONGEST_STATEMENT_START))) return;
      if (this.peek('"')) this.rawString();
      else if (String.fromCharCode(this.bytes[this.offset]) in CLOSERS) this.bracketed();
      else this.offset++;
    }
  }

  /** Skips to the next `character` that is not in a comment, or else to the end of the file. */
  skipTo(character: string): void {
    for (;;) {
      const found = this.bytes.indexOf(character.charCodeAt(0), this.mark());
      const end = found < 0 ? this.bytes.length : found;
      const slash = this.bytes.subarray(this.offset + 1, end).indexOf(SLASH);
      this.offset = slash < 0 ? end : this.offset + 1 + slash;
      if (slash < 0) return;
    }
  }

  /** How often `%name =` occurs in the whole file. That is about its number of operations. */
  protected countAssignments(): number {
    const scanner = new Scanner(this.source);
    let count = 0;
    for (let at = this.bytes.indexOf(PERCENT); at >= 0; at = this.bytes.indexOf(PERCENT, scanner.offset)) {
      scanner.offset = at + 1;
      scanner.skip(SUFFIX);
      if (scanner.peek('=')) count++;
    }
    return count;
  }

  private skip(characters: Uint8Array): void {
    while (characters[this.bytes[this.offset]]) this.offset++;
  }

  private take(characters: Uint8Array): string {
    const start = this.offset;
    this.skip(characters);
    return this.ascii(start, this.offset);
  }

  private ascii(start: number, end: number): string {
    // A string that is built by the character takes far more memory than its length.
    if (end - start > LONGEST_STATEMENT_START) return decode(this.bytes.subarray(start, end));
    let text = '';
    for (let at = start; at < end; at++) text += String.fromCharCode(this.bytes[at]);
    return text;
  }
}
