// Runs a conversion on text.
import { linalgDialects } from '@weft/dialect-linalg';
import { standardDialects } from '@weft/dialect-standard';
import { utilDialect } from '@weft/dialect-util';
import { parse, runPasses, type Diagnostic, type Pass } from '@weft/ir-core';
import { checkPasses } from '@weft/ir-core/testing';

const dialects = [...standardDialects, ...linalgDialects, utilDialect];

/** Matches the result against the source's `CHECK` lines. */
export function check(pass: Pass, source: string): Promise<string> {
  return checkPasses(source, dialects, [pass]);
}

export async function warningsOf(pass: Pass, source: string): Promise<Diagnostic[]> {
  const warnings: Diagnostic[] = [];
  await runPasses(parse(source, dialects), [pass], { report: (warning) => warnings.push(warning), verifyEach: true });
  return warnings;
}

/** A function that maps a vector. `body` takes `%x` and defines `%y`. */
export function mapping(from: string, to: string, body: string, ports = ''): string {
  return `func.func @main(%in: tensor<4x${from}> ${ports}) -> (tensor<4x${to}> ${ports}) {
    %empty = tensor.empty() : tensor<4x${to}>
    %out = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        ins(%in : tensor<4x${from}>) outs(%empty : tensor<4x${to}>) {
    ^bb0(%x: ${from}, %unused: ${to}):
      ${body}
      linalg.yield %y : ${to}
    } -> tensor<4x${to}>
    return %out : tensor<4x${to}>
  }`;
}
