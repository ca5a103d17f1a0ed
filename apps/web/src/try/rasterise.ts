// Turns strokes into an image like those that the classifier learnt from. Those were scaled to fill the height of 32×32
// bitmaps, and each pixel counts the ink in a block of 4×4.

export const SIDE = 8;
export const MOST_INK = 16;

const BLOCK = 4;
const FINE_SIDE = SIDE * BLOCK;
/** In the bitmap's pixels. With these, drawn digits have about as much ink in each column as the held-out images. */
const PEN_RADIUS = 2.6;
const GREATEST_WIDTH = 21;

export type Point = readonly [x: number, y: number];
export type Stroke = readonly Point[];

export function rasterise(strokes: readonly Stroke[]): number[] {
  const segments = fitted(strokes).flatMap((stroke) => stroke.map((end, at) => [stroke[Math.max(at - 1, 0)], end]));
  const pixels = new Array<number>(SIDE * SIDE).fill(0);
  for (let y = 0; y < FINE_SIDE; y++) {
    for (let x = 0; x < FINE_SIDE; x++) {
      const isInked = segments.some(([start, end]) => distance([x + 0.5, y + 0.5], start, end) <= PEN_RADIUS);
      if (isInked) pixels[Math.floor(y / BLOCK) * SIDE + Math.floor(x / BLOCK)]++;
    }
  }
  return pixels;
}

/** Centred and as tall as the bitmap. A wide drawing is squeezed, and a flat one is not blown up. */
function fitted(strokes: readonly Stroke[]): Stroke[] {
  const [across, down] = [0, 1].map((axis) => {
    const values = strokes.flat().map((point) => point[axis]);
    const [least, greatest] = [
      values.reduce((a, b) => Math.min(a, b), Infinity),
      values.reduce((a, b) => Math.max(a, b), -Infinity),
    ];
    return { middle: (least + greatest) / 2, extent: Math.max(greatest - least, 1) };
  });
  const scaleY = (FINE_SIDE - 2 * PEN_RADIUS) / Math.max(down.extent, across.extent / 2);
  const scaleX = Math.min(scaleY, (GREATEST_WIDTH - 2 * PEN_RADIUS) / across.extent);
  return strokes.map((stroke) =>
    stroke.map(([x, y]) => [FINE_SIDE / 2 + (x - across.middle) * scaleX, FINE_SIDE / 2 + (y - down.middle) * scaleY]),
  );
}

function distance([x, y]: Point, [startX, startY]: Point, [endX, endY]: Point): number {
  const [alongX, alongY] = [endX - startX, endY - startY];
  const projection = ((x - startX) * alongX + (y - startY) * alongY) / (alongX ** 2 + alongY ** 2 || 1);
  const share = Math.min(Math.max(projection, 0), 1);
  return Math.hypot(x - startX - share * alongX, y - startY - share * alongY);
}
