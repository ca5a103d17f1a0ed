// The expected values are those of ONNX's reference, and of onnxruntime for its own ops.
import { expect, test } from 'vitest';
import { expectLayers, wave } from '../../test/expect-layers.ts';
import { nodeNumbers, runNode } from '../../test/run-node.ts';

const _ = undefined;

expectLayers([
  [
    'a causal mask starts after the past',
    'Attention',
    [wave('1x2x2'), wave('1x2x1', 1), wave('1x2x1', 2), _, wave('1x1x1x1'), wave('1x1x1x1', 1)],
    { opset: 23, attributes: { is_causal: 1, q_num_heads: 2, kv_num_heads: 1 } },
    '1x2x2xf32=0.28197 -0.36572 0.42161 -0.24037',
    '1x1x3x1xf32=-1.375 0.375 -0.75',
    '1x1x3x1xf32=0.375 -0.75 1',
  ],
  [
    'queries before a short sequence see nothing',
    'Attention',
    [wave('2x1x2x2'), wave('2x1x3x2', 1), wave('2x1x3x1', 2), _, _, _, '2xi64=1 3'],
    { opset: 24, attributes: { is_causal: 1 } },
    '2x1x2x1xf32=0 -0.75 0.27886 -0.20606',
  ],
  [
    'a window, a softcap and a short mask combine',
    'Attention',
    [wave('1x2x3x2'), wave('1x1x4x2', 1), wave('1x1x4x1', 2), wave('2x1x3', 3)],
    { opset: 25, attributes: { left_window_size: 0, right_window_size: 1, softcap: 0.5 } },
    '1x2x3x1xf32=-0.34567 0.49899 -0.125 -0.33009 0.2218 -0.125',
  ],
  [
    'part of a head turns in neighbouring pairs',
    'RotaryEmbedding',
    [wave('1x2x6'), wave('3x2', 1), wave('3x2', 2), '1x2xi64=2 0'],
    { opset: 23, attributes: { interleaved: 1, num_heads: 1, rotary_embedding_dim: 4 } },
    '1x2x6xf32=1.5312 -1.1562 0.25 0.96875 -0.125 -1.25 -0.28125 -0.60938 -0.84375 1.125 -1.125 0.625',
  ],
  [
    'one id is the first position',
    'RotaryEmbedding',
    [wave('1x2x4'), '1xi64=1', wave('3x1'), wave('3x1', 1)],
    { domain: 'com.microsoft' },
    '1x2x4xf32=-0.23438 1.1719 0.46875 0.9375 1.3438 0.8125 0.25 0.96875',
  ],
  [
    'each sequence appends at its own length',
    'GroupQueryAttention',
    [wave('2x1x16'), wave('2x1x8', 1), wave('2x1x8', 2), wave('2x1x2x8', 3), wave('2x1x2x8', 4), '2xi32=2 0', 'i32=3'],
    { domain: 'com.microsoft', attributes: { num_heads: 2, kv_num_heads: 1 } },
    '2x1x16xf32=-0.34282 -0.24562 0.28218 -0.84282 0.90718 -0.21782 -0.12062 0.40718 -0.2117 -0.8354 0.4133 -0.7117 1.0383 -0.086702 -0.7104 0.5383 -1.125 0.625 -0.5 1.25 0.125 -1 0.75 -0.375 -1.125 0.625 -0.5 1.25 0.125 -1 0.75 -0.375',
    '2x1x3x8xf32=1 -0.125 -1.25 0.5 -0.625 1.125 0 -1.125 0.625 -0.5 1.25 0.125 -1 0.75 -0.375 1.375 0.375 -0.75 1 -0.125 -1.25 0.5 -0.625 1.125 0 -1.125 0.625 -0.5 1.25 0.125 -1 0.75 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0',
  ],
  [
    'a packed prompt with no past has a window and a softcap',
    'GroupQueryAttention',
    [wave('1x3x24'), _, _, '1x1x0x8xf32=', '1x1x0x8xf32=', '1xi32=2', 'i32=3'],
    { domain: 'com.microsoft', attributes: { num_heads: 1, kv_num_heads: 1, local_window_size: 2, softcap: 1.5 } },
    '1x3x8xf32=0.75 -0.375 1.375 0.25 -0.875 0.875 -0.25 -1.375 -0.018075 0.81978 0.60692 -0.51808 0.31978 0.10692 -1.0181 -0.18022 0.87212 0.57328 -0.55172 0.37212 0.073277 -1.0517 -0.12788 -0.42672',
  ],
  [
    'a roomy cache, rotation and sinks combine',
    'GroupQueryAttention',
    [
      wave('1x1x16'),
      wave('1x1x16', 1),
      wave('1x1x16', 2),
      wave('1x1x3x16', 3),
      wave('1x1x3x16', 4),
      '1xi32=1',
      'i32=2',
      wave('4x8'),
      wave('4x8', 1),
      _,
      _,
      wave('1', 3),
    ],
    { domain: 'com.microsoft', attributes: { num_heads: 1, kv_num_heads: 1, do_rotary: 1 } },
    '1x1x16xf32=-0.048098 -0.1343 0.064937 -0.13853 0.17797 -0.025491 -0.1117 0.087544 -0.11592 0.20058 -0.0028838 -0.089089 0.11015 -0.093312 0.22319 0.019723',
  ],
  [
    'queries, keys and values may be packed',
    'MultiHeadAttention',
    [wave('1x2x2x3x1')],
    { domain: 'com.microsoft', attributes: { num_heads: 2 } },
    '1x2x2xf32=0.7466 -0.74573 -0.042111 -0.3125',
  ],
  [
    'padding has the filter value added',
    'MultiHeadAttention',
    [
      wave('1x2x2'),
      wave('1x2x2', 1),
      wave('1x2x2', 2),
      wave('6', 3),
      '1x3xi32=0 1 1',
      _,
      wave('1x2x1x1'),
      wave('1x2x1x1', 1),
    ],
    { domain: 'com.microsoft', attributes: { num_heads: 2, unidirectional: 1, mask_filter_value: -1.5 } },
    '1x2x2xf32=-1.0039 1.5302 -0.92053 0.52029',
    '1x2x3x1xf32=-1.375 -0.875 -0.25 0.375 -0.25 0.375',
    '1x2x3x1xf32=0.375 -1.375 -0.75 -0.75 2.125 -0.125',
  ],
  [
    'the last query sees all the keys',
    'MultiHeadAttention',
    [wave('1x2x2'), wave('1x3x2', 1), wave('1x3x2', 2), _, '1xi32=3'],
    { domain: 'com.microsoft', attributes: { num_heads: 1, unidirectional: 1 } },
    '1x2x2xf32=-0.75 1 0.25174 -0.50686',
  ],
  [
    'a mask gives ends and starts',
    'Attention',
    [wave('2x3x2'), wave('2x5', 1), wave('5', 2), '4xi32=3 2 1 0'],
    { domain: 'com.microsoft', attributes: { num_heads: 1, qkv_hidden_sizes: [2, 2, 1] } },
    '2x3x1xf32=1.7034 1.4679 1.817 0.14227 -0.04748 0.14519',
  ],
  [
    'keys and values share one past',
    'Attention',
    [wave('1x1x2'), wave('2x6', 1), wave('6', 2), _, wave('2x1x1x1x2')],
    { domain: 'com.microsoft', attributes: { num_heads: 1, unidirectional: 1 } },
    '1x1x2xf32=-0.61452 0.89426',
    '2x1x1x2x2xf32=-1.375 0.375 -1.5 -1.5 -0.75 1 2.4531 -1.5',
  ],
  [
    'each column has its scale',
    'QAttention',
    ['1x2x2xui8=1 5 9 2', '2x3xi8=3 -1 2 -4 6 1', wave('3'), 'f32=0.25', '3xf32=0.5 0.25 2', _, 'ui8=4', '3xi8=1 0 -2'],
    { domain: 'com.microsoft', attributes: { num_heads: 1 } },
    '1x2x1xf32=6.1197 -3.6577',
  ],
  [
    'value heads share a key, and every state is kept',
    'LinearAttention',
    [wave('1x2x2'), wave('1x2x2', 1), wave('1x2x2', 2), wave('1x2x2x1', 3), wave('1x2x2', 4), wave('1x2x1', 5)],
    { opset: 29, attributes: { q_num_heads: 1, kv_num_heads: 1, v_num_heads: 2 } },
    '1x2x2xf32=-1.7069 1.2608 -1.8054 0.96567',
    '1x2x2x1xf32=0.99088 -1.8101 -0.83289 0.741',
    '1x2x2x2x1xf32=1.428 -1.2013 -0.9402 1.3074 0.99088 -1.8101 -0.83289 0.741',
  ],
  [
    'a short input keeps some of the history',
    'CausalConvWithState',
    [wave('1x2x1'), wave('2x1x2', 1), wave('2', 2), wave('1x2x2', 3)],
    { opset: 29, attributes: { dilation: 2 } },
    '1x2x1xf32=0.65625 -0.29688',
    '1x2x2xf32=-0.125 -1.375 0.5 0.375',
  ],
]);

test("GroupQueryAttention keeps a chunk's padding out of the cache", async () => {
  const inputs = [
    wave('1x2x8'),
    wave('1x2x8', 1),
    wave('1x2x8', 2),
    wave('1x1x2x8', 3),
    wave('1x1x2x8', 4),
    '1xi32=1',
    'i32=3',
  ];
  const options = { domain: 'com.microsoft', attributes: { num_heads: 1, kv_num_heads: 1 }, outputs: 3 };
  const [, keys] = await nodeNumbers('GroupQueryAttention', [...inputs, ...Array(9).fill(_), '1xi32=1'], options);
  expect([...keys]).toEqual([
    1.0, -0.125, -1.25, 0.5, -0.625, 1.125, 0.0, -1.125, 0.375, -0.75, 1.0, -0.125, -1.25, 0.5, -0.625, 1.125, 0.0, 0.0,
    0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
  ]);
});

test.each([{ sliding_window_cache: 1 }, { k_quant_type: 'PER_TENSOR' }])(
  'GroupQueryAttention refuses %j',
  async (more) => {
    const inputs = [wave('1x1x24'), _, _, _, _, '1xi32=0', 'i32=1'];
    const options = { domain: 'com.microsoft', attributes: { num_heads: 1, kv_num_heads: 1, ...more } };
    await expect(runNode('GroupQueryAttention', inputs, options)).rejects.toMatchObject({ name: 'UnsupportedError' });
  },
);

const TOKEN = [wave('1x1x16'), wave('1x1x16'), wave('1x1x16')];
const PAST = [wave('1x1x2x16'), wave('1x1x2x16')];
const TABLES = [wave('3x8'), wave('3x8')];

test.each([
  ['total_sequence_length is 4', [...TOKEN, ...PAST, '1xi32=3', 'i32=4', wave('4x8'), wave('4x8')]],
  ['3 tokens are more than the 2 positions', [...TOKEN, ...PAST, '1xi32=2', 'i32=3', wave('2x8'), wave('2x8')]],
  ['expected the shape', [...TOKEN, ...PAST, '1xi32=2', 'i32=3', wave('3x8'), wave('2x8')]],
  ['expected the shape', [...TOKEN.with(2, wave('1x2x16')), ...PAST, '1xi32=2', 'i32=3', ...TABLES]],
  ["don't cover", [...TOKEN, ...PAST, '1xi32=2', 'i32=3', ...TABLES, '1x0xi64=']],
])('GroupQueryAttention refuses sizes that disagree: %s', async (message, inputs) => {
  const options = { domain: 'com.microsoft', attributes: { num_heads: 1, kv_num_heads: 1, do_rotary: 1 } };
  await expect(runNode('GroupQueryAttention', inputs, options)).rejects.toThrow(message);
});

test('RotaryEmbedding refuses a sequence that is longer than its tables', async () => {
  const inputs = [wave('1x4x16'), '1xi64=0', ...TABLES];
  await expect(runNode('RotaryEmbedding', inputs, { domain: 'com.microsoft', dynamic: [0] })).rejects.toThrow(
    '4 tokens are more than the 3 positions',
  );
});
