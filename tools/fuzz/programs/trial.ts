// Runs one program on one target or framework, and says how that went.
import type { Tensor } from '@weft/module-format';
import { isRefusalOfF64 } from '../../conformance/f64.ts';
import { describeFailure } from '../../conformance/failure.ts';
import { PeerRefusal, type Language } from './language.ts';
import { judge, type Verdict } from './oracle/judge.ts';
import { Oracle } from './oracle/oracle.ts';
import { valuesIn, type Program } from './program.ts';
import { runWith, type RunSetup } from './setups.ts';

/** Weft on some target, or the language's own framework. */
export type Contestant = RunSetup | 'peer';

export type Outcome =
  | Verdict
  | { readonly kind: 'error' | 'left out'; readonly message: string }
  /** The answer to a trial without a contestant. */
  | { readonly kind: 'interpreted'; readonly results: Tensor[][] };

export function isFailure(outcome: Outcome): outcome is Outcome & { kind: 'wrong' | 'error'; message: string } {
  return outcome.kind === 'wrong' || outcome.kind === 'error';
}

export class Trials {
  private oracle: Promise<Oracle> | undefined;
  private readonly source: string | Uint8Array;

  constructor(
    private readonly language: Language,
    private readonly program: Program,
  ) {
    this.source = language.write(program);
  }

  async run(contestant: Contestant | undefined): Promise<Outcome> {
    const { language, program, source } = this;
    try {
      const oracle = await (this.oracle ??= Oracle.of(source, program.calls));
      if (!contestant) return { kind: 'interpreted', results: oracle.expected };
      if (contestant === 'peer') return judge(oracle, await language.runOnPeer(program), true);
      return judge(oracle, await runWith(contestant, source, program.calls));
    } catch (error) {
      if (error instanceof PeerRefusal) return { kind: 'left out', message: error.message };
      const hasF64 = valuesIn(program).some(({ type }) => type.includes('f64'));
      if (hasF64 && isRefusalOfF64(error)) return { kind: 'left out', message: 'it has f64' };
      return { kind: 'error', message: describeFailure(error) };
    }
  }
}
