import { describe, expect, it } from 'vitest';
import { inProcedure, read, refusal, toy } from '../../test/toy-dialect.ts';
import { CompileError, describeOrigin, originName, print, UnsupportedOps, walk } from '../index.ts';
import { roundTrip } from '../testing.ts';

const PROGRAM = `#map = affine_map<(d0, d1) -> (d1, d0)>
module @outer attributes {layout = #map} {
  toy.procedure private @"a sink" {
    toy.done
  }
  toy.procedure @main {
  ^bb0(%arg0: i32):
    %0 = toy.constant -3 {note = "kept"} : i32
    %1:2 = "other.pair"(%0) ({
    ^bb0(%arg1: f32):
      "other.end"(%arg0) : (i32) -> ()
    }, {
    }) {layouts = [#map]} : (i32) -> (i32, i8)
    %2 = toy.scope {
      %3 = toy.add %1#0, %arg0 : i32
      toy.done %3 : i32
    } : i32
    %4 = toy.negate %2 : (i32) -> i64
    toy.send()
    toy.send(%0, %4) after %1#1 to @"a sink" mode = slow
    toy.done
  }
}
`;

describe('text', () => {
  it('prints as it was read, and reads back from the generic form and with locations', () => {
    expect(roundTrip(PROGRAM, toy)).toBe(PROGRAM);
  });

  it('has a generic form that MLIR reads', () => {
    expect(print(read(PROGRAM), { generic: true })).toContain(
      '"toy.send"(%0, %4, %1#1) {mode = 1 : i64, operandSegmentSizes = array<i32: 2, 1>, to = @"a sink"} : (i32, i64, i8) -> ()',
    );
  });

  it('may have properties, aliases, comments, any names, a byte order mark and any line ends', () => {
    const text = `\uFEFF!word = i32 // é\n#five = 5 : i64\n${inProcedure(
      '%a-b.c$ = "toy.constant"() <{value = #five}> {extra} : () -> !word',
      '%p, %q:2 = "other.three"() : () -> (i32, i32, i32)',
      'toy.done %a-b.c$, %q#1, %p#0 : i32, !word, i32 // the end',
    )}`;
    const output = print(read(text.replaceAll('\n', '\r\n')));
    expect(output).toContain('%0 = toy.constant 5 {extra} : i32');
    expect(output).toContain('toy.done %0, %1#2, %1#0 : i32, i32, i32');
    expect(print(read(text.replaceAll('\n', '\r')))).toBe(output);
  });

  it('can leave out large constants', () => {
    const module = read('"a.b"() {big = dense<[1, 2, 3]> : tensor<3xi8>, splat = dense<1> : tensor<9xi8>} : () -> ()');
    expect(print(module, { elideLargerThan: 2 })).toContain(
      '{big = dense_resource<__elided__> : tensor<3xi8>, splat = dense<1> : tensor<9xi8>}',
    );
  });
});

describe('resources', () => {
  const withResource = (name: string): string => `module attributes {w = dense_resource<${name}> : tensor<2xi16>} {}
    {-# dialect_resources: { builtin: { weights: "0x0400000001000200", "a b": "0x040000000100020003" } } #-}`;

  it('follow their uses, and start with an alignment', () => {
    expect(print(read(withResource('weights')))).toContain('w = dense<[1, 2]> : tensor<2xi16>');
  });

  it.each([
    ['"a b"', 'toy.mlir:1:39: error: this constant has 5 bytes, but tensor<2xi16> needs 4'],
    ['lost', "the resource 'lost' is not in the file"],
    ['__elided__', 'note: the file was printed with its large constants left out'],
  ])('refuse %s', (name, message) => {
    expect(() => print(read(withResource(name)))).toThrow(message);
  });
});

describe('locations', () => {
  const TEXT = `#early = loc("x")
    toy.procedure @main {
    ^bb0(%x: i32 loc(#early)):
      toy.send() loc(#late)
      toy.send() loc(fused<"why">[unknown, "b.py":7:1 to 9:2])
      toy.send() loc(#circle)
      toy.done loc(#undefined)
    }
    #line = loc("attention.py":41:8 to :20)
    #late = loc("jit(f)/add"(callsite("inner"(#line) at "main.py":3:0)))
    #circle = loc("again"(#circle))`;

  it('lead to the innermost line, through aliases defined later, and survive printing', () => {
    for (const module of [read(TEXT), read(print(read(TEXT), { locations: true }))]) {
      const [{ body }] = module.body.operations;
      expect(originName(body.arguments[0].location)).toBe('x');
      expect(body.operations.map((op) => describeOrigin(op.location))).toEqual([
        'attention.py:41',
        'b.py:7',
        undefined,
        undefined,
      ]);
    }
  });

  it('may have more parts than a call has arguments', () => {
    const parts = Array.from({ length: 200_000 }, () => ({ kind: 'unknown' as const }));
    const last = { kind: 'file' as const, file: 'a.py', line: 3, column: 0 };
    expect(describeOrigin({ offset: 0, origin: { kind: 'fused', parts: [...parts, last] } })).toBe('a.py:3');
  });
});

describe('errors', () => {
  it('give the file, the line and a caret', () => {
    expect(refusal(inProcedure('\t%0 = toy.add %x, %x : f32\r'))).toBe(
      [
        'toy.mlir:3:24: error: type mismatch: the operand has type i32, but is used as f32',
        ' %0 = toy.add %x, %x : f32',
        '                       ^',
        'note: the operand is defined on line 2',
      ].join('\n'),
    );
  });

  it('show only the nearby part of a long line', () => {
    const digits = '00'.repeat(50_000);
    const [, line, caret] = refusal(`"a.b"() {v = "${digits}" oops "${digits}"}`).split('\n');
    expect(line).toMatch(/^\.\.\.0{78}" oops "0{74}\.\.\.$/);
    expect(caret.length - 1).toBe(line.indexOf('oops'));
  });

  it.each([
    ['%0 = toy.add %x, %y : i32', '3:18: error: the value %y is not defined here'],
    ['%x = toy.constant 1 : i32', '3:1: error: the value %x is defined twice'],
    ['toy.done %x#1 : i32', '%x has only 1 result'],
    ['%0:2 = toy.constant 1 : i32', "'toy.constant' has 1 result, but 2 are named"],
    ['%0 = toy.add %x %x : i32', "3:17: error: expected ',', but found '%x'"],
    ['"toy.done"(%x) : () -> ()', 'the signature has 0 types for 1 operand'],
    ['toy.send() mode = quick', "expected one of fast, slow, but found 'quick'"],
    ['toy.procedure @inner { toy.done %x : i32 }', 'the value %x is not defined here'],
    ['%0 = toy.scope { %1 = toy.constant 1 : i32 } : i32 toy.done %1 : i32', 'the value %1 is not defined here'],
    ['module { "cf.br"()[^bb1] : () -> () }', 'the block ^bb1 is not defined here'],
    ['import jax', "expected an operation, such as func.func, but found 'import'"],
    ['toy.procedure @inner {', "toy.mlir:1:21: error: this region's '{' is never closed"],
  ])('refuse %s', (line, message) => {
    expect(refusal(inProcedure(line))).toContain(message);
  });

  it('refuse a binary file', () => {
    expect(refusal(Uint8Array.of(8, 7, 255, 0))).toBe('error: toy.mlir is not MLIR text or an ONNX model');
    expect(refusal(Buffer.from('ML\xefR\x0dStableHLO', 'latin1'))).toContain('it is MLIR bytecode');
  });

  it('are all of the kind that users are shown, wherever the text is cut or has a hole', () => {
    const crashes: string[] = [];
    for (let at = 0; at < PROGRAM.length; at++) {
      for (const rest of ['', PROGRAM.slice(at + 1), PROGRAM.slice(at + 7)]) {
        try {
          print(read(PROGRAM.slice(0, at) + rest));
        } catch (error) {
          if (!(error instanceof CompileError && error.diagnostic.location)) crashes.push(`at ${at}: ${error}`);
        }
      }
    }
    expect(crashes).toEqual([]);
  });

  it('list all unknown operations at once, whatever their syntax', () => {
    const module = read(
      `${inProcedure(
        '%0:2 = other.odd <%x, "}"> {',
        '  anything [at] all',
        '} -> i32 loc(#here)',
        '%1 = toy.add %0#0, %0#1 : i32',
        '%2 = other.odd',
        '  ins(%1) ->',
        '  %x, %1 : tensor<2xi32>',
        '%3 = toy.first %2',
        'other.odd ^next',
        '^next:',
        '"other.plain"(%3) : (f32) -> ()',
        'toy.done',
      )}\n#here = loc("attention.py":41:0)`,
    );
    const unsupported = new UnsupportedOps();
    walk(module, (op) => op.has('unregistered') && unsupported.add(op, { note: 'do without' }));
    expect(() => unsupported.throwIfAny()).toThrow(
      [
        'toy.mlir:3:8: error: 2 operations are not supported',
        '  other.odd (3 uses, first from attention.py:41)',
        '  other.plain (1 use, from toy.mlir:13:1)',
        'note: do without',
      ].join('\n'),
    );
  });
});
