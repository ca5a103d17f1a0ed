// The picture that reference.py classifies, as a .bmp file. Its middle square needs no scaling, so both see the same pixels.

const WIDTH = 320;
const HEIGHT = 224;
const HEADER_SIZE = 26;

export function drawPicture(): Buffer {
  const file = Buffer.alloc(HEADER_SIZE + 3 * WIDTH * HEIGHT);
  file.write('BM');
  // The file's size, a reserved word, where the pixels start, and the size of the header's second part.
  [file.length, 0, HEADER_SIZE, 12].forEach((field, index) => file.writeUInt32LE(field, 2 + 4 * index));
  // One plane, of 24 bits a pixel.
  [WIDTH, HEIGHT, 1, 24].forEach((field, index) => file.writeUInt16LE(field, 18 + 2 * index));
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const rings = Math.floor(((x - 140) ** 2 + (y - 100) ** 2) / 40) % 256;
      // Rows run upwards, and a pixel is blue, green, red.
      file.set([255 - y, (x + 2 * y) % 256, rings], HEADER_SIZE + 3 * ((HEIGHT - 1 - y) * WIDTH + x));
    }
  }
  return file;
}
