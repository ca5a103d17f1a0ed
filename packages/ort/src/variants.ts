// A session's compiled models. Most have one, made at once. A graph with inputs of unknown rank gets one for each rank that it is fed.
import type { OnnxDescription, OnnxValueDescription } from '@weft/input-onnx';
import type { Tensor } from 'onnxruntime-common';
import type { Build, Builder, InputShapes } from './builder.ts';

/** A list this short may be a shape or some axes, whose length decides the rank of a result. */
const LONGEST_LIST = 16;

export function hasUnknownRanks({ inputs }: OnnxDescription): boolean {
  return inputs.some(({ shape, type }) => !shape && type !== undefined);
}

export class Variants {
  /** The one that was made last. */
  latest: Build | undefined;
  #builder: Builder | undefined;
  readonly #inputs: readonly OnnxValueDescription[];
  readonly #builds = new Map<string, Build>();

  /** `inputs` have their overrides. */
  constructor(builder: Builder, inputs: readonly OnnxValueDescription[]) {
    this.#builder = builder;
    this.#inputs = inputs;
  }

  /** Makes the only one, and lets go of the model's files. */
  async buildOnly(): Promise<void> {
    await this.build([]);
    this.#builder = undefined;
  }

  find(feeds: readonly Pick<Tensor, 'dims'>[]): Build | undefined {
    if (!this.#builder) return this.latest;
    return this.#choicesFor(feeds).flatMap((shapes) => this.#builds.get(JSON.stringify(shapes)) ?? [])[0];
  }

  /** One at a time. */
  async build(feeds: readonly Pick<Tensor, 'dims'>[]): Promise<Build> {
    const choices = this.#choicesFor(feeds);
    const build = await (this.#builder as Builder).build(choices);
    this.#builds.set(JSON.stringify(choices[build.choice]), build);
    return (this.latest = build);
  }

  async dispose(): Promise<void> {
    this.#builder = undefined;
    await Promise.all([...this.#builds.values()].map(({ model }) => model.dispose()));
  }

  /** Only the ranks are fixed, unless the compiler needs the lengths of lists too. */
  #choicesFor(feeds: readonly Pick<Tensor, 'dims'>[]): InputShapes[] {
    const [ranked, listed] = [false, true].map((fixesLists) =>
      this.#inputs.map(({ shape }, at) => {
        const dims = feeds.at(at)?.dims;
        const known = shape?.map((dim) => (typeof dim === 'number' ? dim : null)) ?? dims?.map(() => null);
        return fixesLists && dims?.length === 1 && dims[0] <= LONGEST_LIST ? [...dims] : known;
      }),
    );
    return JSON.stringify(ranked) === JSON.stringify(listed) ? [ranked] : [ranked, listed];
  }
}
