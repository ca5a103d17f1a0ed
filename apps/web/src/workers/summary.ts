// What the page shows of a result, which may be far too large to show whole.
import { componentCount, elementDecoder, formatTensorType, type Tensor } from '@weft/module-format';
import { formatTensor, writeNpy } from '@weft/tensor-io';

const CORNER = { rows: 6, columns: 10 };

/** One element. Its text is exact for an integer, which its value may not be. */
interface Cell {
  readonly text: string;
  readonly value: number;
}

export interface Summary {
  readonly name: string;
  readonly type: string;
  /** Of the finite elements. Absent if there are none, or if they are complex. */
  readonly range?: { readonly least: Cell; readonly mean: number; readonly greatest: Cell };
  readonly notFinite: number;
  /** The first columns of the first rows, where the last axis runs along a row. */
  readonly corner: readonly (readonly Cell[])[];
  readonly rows: number;
  readonly columns: number;
  readonly npy: Blob;
}

export function summarise(name: string, tensor: Tensor): Summary {
  const { type, shape, data } = tensor;
  const [decode, parts] = [elementDecoder(type), componentCount(type)];
  let [leastAt, greatestAt, sum, finite] = [0, 0, 0, 0];
  let [least, greatest]: (number | bigint)[] = [Infinity, -Infinity];
  for (let at = 0; at < data.length; at++) {
    const value = decode(data[at]);
    if (!Number.isFinite(Number(value))) continue;
    if (value < least) [least, leastAt] = [value, at];
    if (value > greatest) [greatest, greatestAt] = [value, at];
    sum += Number(value);
    finite++;
  }

  const columns = shape.at(-1) ?? 1;
  const rows = data.length === 0 ? 0 : data.length / parts / columns;
  const cell = (at: number): Cell => {
    const element = { type, shape: [], data: data.subarray(at * parts, (at + 1) * parts) };
    return { text: formatTensor(element).replace(/^.*=/, ''), value: Number(decode(data[at * parts])) };
  };
  return {
    name,
    type: formatTensorType(type, shape),
    range:
      finite > 0 && parts === 1 ? { least: cell(leastAt), mean: sum / finite, greatest: cell(greatestAt) } : undefined,
    notFinite: data.length - finite,
    corner: Array.from({ length: Math.min(rows, CORNER.rows) }, (_, row) =>
      Array.from({ length: Math.min(columns, CORNER.columns) }, (_, column) => cell(row * columns + column)),
    ),
    rows,
    columns,
    npy: new Blob([writeNpy(tensor)]),
  };
}
