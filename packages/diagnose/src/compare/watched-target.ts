// A target that compiles as another does, but hands the host each dispatch's operands and results.
import { flow } from '@weft/dialect-flow';
import { Builder, walk, type Operation, type Target } from '@weft/ir-core';
import { buildTrace } from '../trace.ts';

/** A dispatch, which traces its operands under one key and then its results under another. */
export interface Watch {
  readonly dispatch: Operation;
  readonly when: 'before' | 'after';
}

export class WatchedTarget implements Target {
  readonly name: string;
  /** By the key of each trace. */
  readonly watches = new Map<string, Watch>();
  /** The module at the end of the flow phase, once it is compiled. */
  module: Operation | undefined;

  constructor(private readonly target: Target) {
    this.name = `watched-${target.name}`;
  }

  capabilities: Target['capabilities'] = (options) => this.target.capabilities(options);

  compile: Target['compile'] = (module, context) => {
    walk(module, (dispatch) => {
      if (!flow.dispatch.is(dispatch) || !dispatch.next) return;
      this.watch(Builder.before(dispatch), { dispatch, when: 'before' });
      this.watch(Builder.before(dispatch.next), { dispatch, when: 'after' });
    });
    this.module = module;
    return this.target.compile(module, context);
  };

  private watch(builder: Builder, watch: Watch): void {
    const key = `watch ${this.watches.size}`;
    const { dispatch, when } = watch;
    this.watches.set(key, watch);
    buildTrace(builder, key, when === 'before' ? flow.dispatch.read(dispatch).operands : dispatch.results);
  }
}
