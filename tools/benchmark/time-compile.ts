// One process's part in the compile-time benchmark: a cold compile of one long program, from bytes to module.
import { createSession } from '@weft/api';
import { readModule } from '@weft/module-format';
import { serve } from './fresh-process.ts';
import { longProgram } from './long-program.ts';

export interface CompileRequest {
  readonly operations: number;
}

export interface CompileAnswer {
  readonly seconds: number;
  readonly kernels: number;
}

serve(async ({ operations }: CompileRequest): Promise<CompileAnswer> => {
  const source = new TextEncoder().encode(longProgram(operations));
  const start = performance.now();
  const module = await createSession().compile(source);
  const seconds = (performance.now() - start) / 1000;
  return { seconds, kernels: (await readModule(module)).targets[0].kernels.length };
});
