// The programs that are stored for each version of the format, and the calls that are made of them.
import { readFileSync } from 'node:fs';
import { ELEMENT_TYPES, elementWidth, isNarrowFloat, type ElementType } from '@weft/module-format';
import type { ParameterFormat } from '@weft/tensor-io';

export interface Program {
  readonly name: string;
  readonly source: string;
  /** Each gets a module of its own. */
  readonly targets: readonly string[];
  readonly flags?: readonly string[];
  /** The formats in which its constants are exported. Each file serves every module. */
  readonly exports?: readonly ParameterFormat[];
  /** In order, on one model: a function's name, then its arguments as `weft run` takes them. */
  readonly calls: readonly (readonly [name: string, ...inputs: string[]])[];
}

const PORTABLE = ['wasm', 'vmvx'];

function written(name: string): Pick<Program, 'name' | 'source'> {
  return { name, source: readFileSync(new URL(`programs/${name}.mlir`, import.meta.url), 'utf8') };
}

/** The values that have a type are its results. */
function functionOf(parameters: string, values: readonly { name: string; text: string; type?: string }[]): string {
  const results = values.filter(({ type }) => type);
  const types = results.map(({ type }) => type).join(', ');
  const lines = [
    ...values.map(({ name, text }) => `${name} = ${text}`),
    `return ${results.map(({ name }) => name).join(', ')} : ${types}`,
  ];
  return `func.func @main(${parameters}) -> (${types}) {\n  ${lines.join('\n  ')}\n}\n`;
}

/** Takes each type, joins a constant of that type to it, and gives that. One that is stored as bit patterns is also given as f32. */
function elementTypes(): Program {
  const isComplex = (type: ElementType) => type.startsWith('complex');
  const constantOf = (type: ElementType) => {
    if (isComplex(type)) return '(1.0, -2.0), (0.5, 3.0)';
    if (type === 'i1') return 'true, false';
    return type.includes('f') ? '0.5, 2.0' : `${type.startsWith('u') ? 3 : -2}, 1`;
  };
  const isDecoded = (type: ElementType) => isNarrowFloat(type) || [2, 4].includes(elementWidth(type));
  const values = ELEMENT_TYPES.flatMap((type, at) => {
    const [half, whole] = [`tensor<2x${type}>`, `tensor<4x${type}>`];
    return [
      { name: `%constant${at}`, text: `stablehlo.constant dense<[${constantOf(type)}]> : ${half}` },
      {
        name: `%joined${at}`,
        text: `stablehlo.concatenate %x${at}, %constant${at}, dim = 0 : (${half}, ${half}) -> ${whole}`,
        type: whole,
      },
      ...(isDecoded(type)
        ? [
            {
              name: `%float${at}`,
              text: `stablehlo.convert %x${at} : (${half}) -> tensor<2xf32>`,
              type: 'tensor<2xf32>',
            },
          ]
        : []),
    ];
  });
  const parameters = ELEMENT_TYPES.map((type, at) => `%x${at}: tensor<2x${type}>`).join(', ');
  const source = functionOf(parameters, values);
  const valuesOf = (type: ElementType) => (isComplex(type) ? '1 2 3 4' : type.includes('f') ? '4 1' : '0 1');
  const inputs = ELEMENT_TYPES.map((type) => `2x${type}=${valuesOf(type)}`);
  return {
    name: 'element-types',
    source,
    targets: PORTABLE,
    exports: ['irpa', 'safetensors'],
    calls: [['main', ...inputs]],
  };
}

/** A vmvx module holds its kernels as IR, so every scalar op is a part of the format. */
function scalarOps(): Program {
  const [floats, integers] = ['f32', 'i32'];
  const each = (dialect: string, names: string, operands: string, type: string) =>
    names.split(' ').map((name) => ({ text: `${dialect}.${name} ${operands} : ${type}`, type }));
  const cast = (name: string, operand: string, to: string, from = operand === '%x' ? floats : integers) => ({
    text: `arith.${name} ${operand} : ${from} to ${to}`,
    type: to,
  });
  const ops = [
    { text: `arith.cmpf ogt, %x, %y : ${floats}`, type: 'i1' },
    { text: `arith.cmpi sgt, %i, %j : ${integers}`, type: 'i1' },
    { text: `arith.select %1, %i, %j : ${integers}`, type: integers },
    ...each('arith', 'addf subf mulf divf remf maximumf minimumf maxnumf minnumf', '%x, %y', floats),
    ...each('arith', 'negf', '%y', floats),
    ...each('arith', 'addi subi muli divsi divui floordivsi remsi remui andi ori xori', '%i, %j', integers),
    ...each('arith', 'maxsi maxui minsi minui shli shrsi shrui', '%i, %j', integers),
    ...each('math', 'absf cbrt ceil cos erf erfc exp expm1 floor round roundeven sin tan tanh trunc', '%y', floats),
    ...each('math', 'log log1p rsqrt sqrt', '%x', floats),
    ...each('math', 'atan2 copysign powf', '%x, %y', floats),
    ...each('math', 'absi ctlz ctpop cttz', '%i', integers),
    ...[cast('extf', '%x', 'f64'), cast('truncf', '%x', 'f16'), cast('bitcast', '%x', 'i32')],
    ...[cast('fptosi', '%x', 'i32'), cast('fptoui', '%x', 'i8'), cast('sitofp', '%i', 'f32')],
    ...[
      cast('uitofp', '%i', 'f32'),
      cast('extsi', '%i', 'i64'),
      cast('extui', '%i', 'i64'),
      cast('trunci', '%i', 'i8'),
    ],
  ];
  const list = (itemOf: (type: string, at: number) => string) => ops.map(({ type }, at) => itemOf(type, at)).join(', ');
  const [results, tensors] = [list((_, at) => `%results#${at}`), list((type) => `tensor<4x${type}>`)];
  const maps = Array.from({ length: 4 + ops.length }, () => '#map').join(', ');
  const source = `#map = affine_map<(i) -> (i)>
func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xi32>, %d: tensor<4xi32>) -> (${tensors}) {
  ${[...new Set(ops.map(({ type }) => `%${type} = tensor.empty() : tensor<4x${type}>`))].join('\n  ')}
  %results:${ops.length} = linalg.generic {indexing_maps = [${maps}], iterator_types = ["parallel"]}
    ins(%a, %b, %c, %d : tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>)
    outs(${list((type) => `%${type}`)} : ${tensors}) {
  ^bb0(%x: f32, %y: f32, %i: i32, %j: i32, ${list((type, at) => `%unused${at}: ${type}`)}):
    ${ops.map(({ text }, at) => `%${at} = ${text}`).join('\n    ')}
    linalg.yield ${list((_, at) => `%${at}`)} : ${list((type) => type)}
  } -> (${tensors})
  return ${results} : ${tensors}
}\n`;
  const inputs = ['4xf32=0.25 1.5 3.7 9', '4xf32=-2.5 0.75 1.25 -0.4', '4xi32=-7 300 12 -1', '4xi32=2 5 12 3'];
  return { name: 'scalar-ops', source, targets: PORTABLE, calls: [['main', ...inputs]] };
}

export const PROGRAMS: readonly Program[] = [
  {
    ...written('host'),
    targets: PORTABLE,
    calls: [
      ['integers', 'i32=-7', 'i32=2'],
      ['integers', 'i32=30', 'i32=30'],
      ['sizes', '5x2xi32=1 2 3 4 5 6 7 8 9 10', 'i64=1'],
      ['sizes', '3x2xi32=1', 'i64=0'],
      ['sizes', '5x2xi32=1', 'i64=4'],
      ['add', '2xi32=1 2', '2xi32=30 40'],
      ['add', '2xi32=1', '3xi32=1'],
      ['control', '3xi32=1 2 3', '3xi32=4 5 6', 'i64=5', 'i1=1'],
      ['control', '3xi32=100 2 3', '3xi32=4 5 6', 'i64=0', 'i1=0'],
    ],
  },
  {
    ...written('state'),
    targets: PORTABLE,
    calls: [
      ['accumulate', '3xf32=1 2 3'],
      ['accumulate', '3xf32=10 20 30'],
      ['accumulate', '3xf32=0'],
      ['update', '4xi32=1 2 3 4', '1xi32=9', 'i32=2'],
      ['replace', '3xi32=1 2 3', '1xi32=8', 'i32=7'],
    ],
  },
  {
    ...written('network'),
    targets: [...PORTABLE, 'llvm-cpu', 'webgpu', 'vulkan-spirv'],
    exports: ['irpa', 'safetensors'],
    calls: [
      ['main', '1x4xf32=1 -2 0.5 3'],
      ['main', `19x4xf32=${Array.from({ length: 76 }, (_, at) => ((at * 7) % 11) / 4 - 1).join(' ')}`],
    ],
  },
  {
    ...written('structure'),
    targets: PORTABLE,
    calls: [['main', '2x5xf32=3 -1 4 1.5 -5 9 2 -6 5 0.5', '2x1xi32=1 1']],
  },
  {
    ...written('flow'),
    targets: PORTABLE,
    flags: ['--compile-from=flow'],
    calls: [
      ['main', '19xi8=0'],
      ['widths', 'i64=-9007199254740993', 'i16=-300', 'i8=-3'],
      ['floats', 'f32=1.5', 'f32=-0.1', 'f64=0.1'],
      ['floats', 'f32=2', 'f32=3', 'f64=3'],
    ],
  },
  elementTypes(),
  scalarOps(),
];
