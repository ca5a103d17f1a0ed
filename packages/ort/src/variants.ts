// A session's compiled models. Most have one, made at once. A graph with inputs of unknown rank gets one for each rank that it
// is fed, and one that needs a size to be static gets one for each such size.
import type { OnnxValueDescription } from '@weft/input-onnx';
import { needsStaticSize, type Build, type Builder, type InputShapes } from './builder.ts';

/** The dims of each. */
type Feeds = readonly (readonly number[])[];

/** A last dim this short may be that of a shape, some axes or an index vector, whose length decides a rank. */
const LONGEST_LIST = 16;

/** Which dims of a feed to fix, from the fewest to all. */
const FIXINGS: readonly ((dims: readonly number[], axis: number) => boolean)[] = [
  () => false,
  (dims) => dims.length === 1 && dims[0] <= LONGEST_LIST,
  (dims, axis) => axis === dims.length - 1 && dims[axis] <= LONGEST_LIST,
  () => true,
];

/** Each holds a copy of the weights. */
const MOST_VARIANTS = 8;

export class Variants {
  /** The one that was used last. */
  latest: Build | undefined;
  #builder: Builder | undefined;
  readonly #inputs: readonly OnnxValueDescription[];
  /** In the order of their last use. */
  readonly #builds = new Map<string, Build>();

  /** `inputs` have their overrides. */
  constructor(builder: Builder, inputs: readonly OnnxValueDescription[]) {
    this.#builder = builder;
    this.#inputs = inputs;
  }

  /** Makes one that serves all feeds, if there can be such a one, and then lets go of the model's files. */
  async buildGeneral(): Promise<boolean> {
    if (this.#inputs.some(({ shape, type }) => !shape && type !== undefined)) return false;
    try {
      await this.build([], () => {});
    } catch (error) {
      if (needsStaticSize(error) && this.#inputs.some(({ shape }) => shape?.some((dim) => typeof dim === 'string')))
        return false;
      throw error;
    }
    this.#builder = undefined;
    return true;
  }

  find(feeds: Feeds): Build | undefined {
    if (!this.#builder) return this.latest;
    const key = [...this.#choicesFor(feeds).keys()].find((each) => this.#builds.has(each));
    return key === undefined ? undefined : this.#use(key, this.#builds.get(key) as Build);
  }

  /** Call it only while none is running, since it may dispose of one, after `beforeDisposal`. */
  async build(feeds: Feeds, beforeDisposal: () => void): Promise<Build> {
    const choices = this.#choicesFor(feeds);
    if (this.#builds.size === MOST_VARIANTS) {
      const [[key, { model }]] = this.#builds;
      beforeDisposal();
      this.#builds.delete(key);
      await model.dispose();
    }
    const build = await (this.#builder as Builder).build([...choices.values()]);
    return this.#use([...choices.keys()][build.choice], build);
  }

  async dispose(): Promise<void> {
    this.#builder = undefined;
    await Promise.all([...this.#builds.values()].map(({ model }) => model.dispose()));
  }

  #use(key: string, build: Build): Build {
    this.#builds.delete(key);
    this.#builds.set(key, build);
    return (this.latest = build);
  }

  #choicesFor(feeds: Feeds): Map<string, InputShapes> {
    const choices = FIXINGS.map((isFixed) =>
      this.#inputs.map(({ shape }, at) => {
        const declared = shape?.map((dim) => (typeof dim === 'number' ? dim : null));
        const dims = feeds.at(at);
        return dims?.map((size, axis) => (isFixed(dims, axis) ? size : (declared?.[axis] ?? null))) ?? declared;
      }),
    );
    return new Map(choices.map((shapes) => [JSON.stringify(shapes), shapes]));
  }
}
