// Cuts text into passages that are short enough to have one meaning each.

export interface Passage {
  readonly file: string;
  /** Where it starts, counting from 1. */
  readonly line: number;
  readonly text: string;
}

/** In characters. MiniLM was trained on texts of about this length. */
const LONGEST = 500;
/** A shorter paragraph, such as a heading, says too little alone, and joins the next. */
const SHORTEST = 40;
/** Such as a table's rule, which means nothing and takes a token for each character. */
const DECORATION = /^[-=_*`~|:+]{3,}$/;

/** A passage is a paragraph, or a part of a long one. */
export function splitIntoPassages(file: string, contents: string): Passage[] {
  const passages: Passage[] = [];
  let text = '';
  let line = 1;
  const finish = () => {
    if (text) passages.push({ file, line, text });
    text = '';
  };
  for (const [index, row] of contents.split('\n').entries()) {
    const words = row.match(new RegExp(`\\S{1,${LONGEST}}`, 'gu')) ?? [];
    if (words.length === 0 && text.length >= SHORTEST) finish();
    for (const word of words) {
      if (DECORATION.test(word)) continue;
      if (text.length + word.length >= LONGEST) finish();
      if (!text) line = index + 1;
      text = text ? `${text} ${word}` : word;
    }
  }
  finish();
  return passages;
}
