// A program in a link: JSON, deflated, in URL-safe base64. It follows the #, so no server ever sees it.

/** The most text that the editor holds, and so the most that a link may unpack to. */
export const MOST_TEXT = 2 << 20;

export interface Shared {
  readonly text: string;
  readonly flags: string;
}

export async function encodeLink({ text, flags }: Shared): Promise<string> {
  const deflated = new Blob([JSON.stringify({ text, flags })]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export async function decodeLink(code: string): Promise<Shared> {
  const json = await inflate(code).catch(() => '');
  if (json === undefined) throw new Error('This link holds more text than the editor takes.');
  try {
    const { text, flags = '' } = JSON.parse(json) as Partial<Record<keyof Shared, unknown>>;
    if (typeof text === 'string' && typeof flags === 'string') return { text, flags };
  } catch {
    // Reported below, like JSON of the wrong form.
  }
  throw new Error('This link is damaged. Part of it may have been cut off when it was copied.');
}

/** Gives up on a text that grows too long. JSON's escapes get some room. */
async function inflate(code: string): Promise<string | undefined> {
  const bytes = Uint8Array.from(atob(code.replaceAll('-', '+').replaceAll('_', '/')), (each) => each.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  const reader = inflated.pipeThrough(new TextDecoderStream()).getReader();
  let json = '';
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    json += piece.value;
    if (json.length > 2 * MOST_TEXT) return void reader.cancel();
  }
  return json;
}
