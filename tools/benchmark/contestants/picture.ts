// A stand-in for a normalised photograph. An engine may skip zeros, so its time depends on what it is shown, and white
// noise leaves more of a network's activations at zero than a photograph does.
import type { Random } from '../random.ts';

/** Each scale, from the whole picture down to a few pixels, varies the brightness this much, and each colour less. */
const CONTRAST = { brightness: 0.9, colour: 0.4 };

/** Finer scales are fainter, by this factor at each halving. */
const FADING = 0.7;

/** Batch, channels, height and width. */
export function picture([batch, channels, height, width]: readonly number[], random: Random): Float32Array {
  const area = height * width;
  const pixels = new Float32Array(batch * channels * area);
  for (let image = 0; image < batch; image++) {
    for (let cells = 2, strength = 1; cells < width; cells *= 2, strength *= FADING) {
      const brightness = random.floats((cells + 1) ** 2, strength * CONTRAST.brightness);
      for (let channel = 0; channel < channels; channel++) {
        const grid = random.floats(brightness.length, strength * CONTRAST.colour).map((c, at) => c + brightness[at]);
        addStretched(pixels.subarray((image * channels + channel) * area), height, width, grid, cells);
      }
    }
  }
  return pixels;
}

/** Adds the values at the corners of `cells` by `cells` squares, interpolated over a plane. */
function addStretched(plane: Float32Array, height: number, width: number, grid: Float32Array, cells: number): void {
  const along = (at: number, share: number) => grid[at] + share * (grid[at + 1] - grid[at]);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const y = (row * cells) / height;
      const x = (column * cells) / width;
      const corner = Math.floor(y) * (cells + 1) + Math.floor(x);
      const above = along(corner, x % 1);
      plane[row * width + column] += above + (y % 1) * (along(corner + cells + 1, x % 1) - above);
    }
  }
}
