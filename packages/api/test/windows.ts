// Random convolutions and poolings in StableHLO, on small integers, so that every result is exact in any order.
import { tensorFromValues, type Tensor } from '@weft/module-format';
import { Random } from './random.ts';

export interface WindowProgram {
  readonly source: string;
  readonly inputs: Tensor[];
}

const TYPES = [
  ['f32', 'f32'],
  ['f32', 'f32'],
  ['f32', 'f32'],
  ['f64', 'f64'],
  ['i8', 'i32'],
  ['i64', 'i64'],
] as const;
const SIZES = [1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 33];

export function windowProgram(seed: number): WindowProgram {
  const random = new Random(seed);
  const [element, sum] = random.pick(TYPES);
  const [isDynamic, isPooling, isChannelsLast] = [0.3, 0.25, 0.5].map((odds) => random.chance(odds));
  const axes = Array.from({ length: random.pick([1, 2, 2, 2, 3]) }, (_, axis) => {
    const [taps, stride, dilation] = [
      [1, 2, 3, 3, 5],
      [1, 1, 2, 3],
      [1, 1, 1, 2],
    ].map((list) => random.pick(list));
    const [low, high] = [random.between(0, 3), random.between(0, 3)];
    const span = (taps - 1) * dilation + 1;
    const drawn = axis > 1 ? random.between(1, 4) : random.chance(0.03) ? 0 : random.pick(SIZES);
    const size = Math.max(drawn, span - low - high);
    return { taps, stride, dilation, low, high, size, places: Math.floor((size + low + high - span) / stride) + 1 };
  });
  const [batch, groups] = [random.pick([1, 1, 2, 3]), random.pick([1, 1, 1, 2, 5])];
  const [channels, features] = [random.pick([1, 1, 3, 4, 10]), random.pick([1, 1, 2, 7, 16])];
  const arrange = <T>(outer: T, feature: T, spatial: readonly T[]): T[] =>
    isChannelsLast ? [outer, ...spatial, feature] : [outer, feature, ...spatial];
  const each = (key: keyof (typeof axes)[number]): number[] => axes.map((axis) => axis[key]);
  const imageType = (count: number, spatial: readonly number[], type: string): string => {
    const hidden = (size: number): string => (isDynamic ? '?' : `${size}`);
    return `tensor<${[...arrange(hidden(batch), `${count}`, spatial.map(hidden)), type].join('x')}>`;
  };
  const filled = (shape: number[]): Tensor =>
    tensorFromValues(
      element,
      shape,
      Array.from({ length: shape.reduce((a, b) => a * b) }, () => random.between(-3, 3)),
    );

  const image = filled(arrange(batch, groups * channels, each('size')));
  const input = imageType(groups * channels, each('size'), element);
  const pads = axes.map(({ low, high }) => `[${low}, ${high}]`);
  if (isPooling) {
    const [result, scalar] = [imageType(groups * channels, each('places'), element), `tensor<${element}>`];
    const list = (key: 'taps' | 'stride' | 'dilation'): string => `array<i64: ${arrange(1, 1, each(key)).join(', ')}>`;
    const source = `func.func @main(%x: ${input}) -> ${result} {
      %start = stablehlo.constant dense<${element[0] === 'f' ? '-2.0' : '-2'}> : ${scalar}
      %y = "stablehlo.reduce_window"(%x, %start) <{window_dimensions = ${list('taps')}, window_strides = ${list('stride')},
          window_dilations = ${list('dilation')},
          padding = dense<[${arrange('[0, 0]', '[0, 0]', pads).join(', ')}]> : tensor<${axes.length + 2}x2xi64>}> ({
      ^bb0(%a: ${scalar}, %b: ${scalar}):
        %c = stablehlo.${random.pick(['add', 'maximum'])} %a, %b : ${scalar}
        stablehlo.return %c : ${scalar}
      }) : (${input}, ${scalar}) -> ${result}
      return %y : ${result}
    }`;
    return { source, inputs: [image] };
  }

  const filter = filled(
    isChannelsLast ? [...each('taps'), channels, groups * features] : [groups * features, channels, ...each('taps')],
  );
  const [weights, result] = [
    `tensor<${[...filter.shape, element].join('x')}>`,
    imageType(groups * features, each('places'), sum),
  ];
  const spatial = axes.map((_, axis) => `${axis}`);
  const [layout, filterLayout] = [
    arrange('b', 'f', spatial),
    isChannelsLast ? [...spatial, 'i', 'o'] : ['o', 'i', ...spatial],
  ];
  const isConstant = random.chance(0.5);
  const hex = Buffer.from(filter.data.buffer).toString('hex');
  const source = `func.func @main(%x: ${input}${isConstant ? '' : `, %w: ${weights}`}) -> ${result} {
    ${isConstant ? `%w = stablehlo.constant dense<"0x${hex}"> : ${weights}` : ''}
    %y = stablehlo.convolution(%x, %w) dim_numbers = [${layout.join()}]x[${filterLayout.join()}]->[${layout.join()}],
        window = {stride = [${each('stride').join()}], pad = [${pads.join()}], rhs_dilate = [${each('dilation').join()}]}
        {batch_group_count = 1 : i64, feature_group_count = ${groups} : i64} : (${input}, ${weights}) -> ${result}
    %z = stablehlo.add %y, %y : ${result}
    return %z : ${result}
  }`;
  return { source, inputs: isConstant ? [image] : [image, filter] };
}
