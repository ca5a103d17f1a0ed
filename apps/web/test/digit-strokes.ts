// The ten digits as someone might draw them on the pad, whose coordinates run from 0 to 100.
import type { Stroke } from '../src/try/rasterise.ts';

/** Points are `x,y`, and a bar parts two strokes. */
const DRAWINGS = [
  '50,15 36,22 29,40 29,62 37,80 50,85 63,79 71,60 71,38 63,21 50,15',
  '50,15 50,85',
  '31,30 38,18 52,14 65,20 68,34 58,52 42,70 30,84 74,84',
  '30,25 42,16 60,17 68,28 62,42 46,49 64,54 71,68 62,82 44,85 29,77',
  '52,14 26,62 76,62 | 62,34 60,86',
  '70,16 36,16 33,46 50,42 66,49 71,65 63,81 46,85 30,78',
  '60,14 44,26 33,48 31,68 39,83 54,86 68,77 69,62 57,53 43,55 32,65',
  '28,17 72,17 58,50 44,86 | 36,52 72,52',
  '50,48 35,36 36,21 50,14 64,21 65,35 50,48 33,63 35,79 50,86 65,79 67,63 50,48',
  '68,28 58,16 42,16 32,28 35,43 50,48 64,42 68,28 69,58 63,79 48,86 34,80',
];

export function strokesOf(drawing: string): Stroke[] {
  return drawing
    .split(' | ')
    .map((stroke) => stroke.split(' ').map((point) => point.split(',').map(Number) as [number, number]));
}

export const DIGIT_STROKES: readonly Stroke[][] = DRAWINGS.map(strokesOf);
