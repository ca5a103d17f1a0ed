// The WGSL functions that expressions call, of which a kernel gets only those that it uses.

const FUNCTIONS = {
  is_nan: '(x: f32) -> bool { return (bitcast<i32>(x) & 0x7fffffff) > 0x7f800000; }',
};

export type Helper = keyof typeof FUNCTIONS;

export class Prelude {
  readonly #used = new Set<Helper>();

  call(name: Helper, ...operands: string[]): string {
    this.#used.add(name);
    return `${name}(${operands.join(', ')})`;
  }

  functions(): string[] {
    return [...this.#used].map((name) => `fn ${name}${FUNCTIONS[name]}`);
  }
}
