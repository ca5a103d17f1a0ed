// The repository's Markdown files, and the code blocks, links and anchors in each.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Slugger from 'github-slugger';
import { marked, type MarkedToken, type Token } from 'marked';
import { workspaceRoot } from '../release/workspace.ts';

/** By their paths from the root. */
export function markdownFiles(folder = ''): string[] {
  return readdirSync(join(workspaceRoot, folder), { withFileTypes: true }).flatMap((entry) => {
    if (/^(\..*|node_modules|dist|scratch|shared)$/.test(entry.name)) return [];
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    return entry.isDirectory() ? markdownFiles(path) : path.endsWith('.md') ? [path] : [];
  });
}

export interface Block {
  readonly language: string;
  readonly text: string;
}

export interface Page {
  readonly blocks: readonly Block[];
  readonly links: readonly string[];
  /** As GitHub makes them from the headings. */
  readonly anchors: readonly string[];
}

export function readPage(path: string): Page {
  const [blocks, links, anchors]: [Block[], string[], string[]] = [[], [], []];
  const slugger = new Slugger();
  marked.walkTokens(marked.lexer(readFileSync(join(workspaceRoot, path), 'utf8')), (any) => {
    const token = any as MarkedToken;
    if (token.type === 'code') blocks.push({ language: token.lang ?? '', text: token.text });
    if (token.type === 'link' || token.type === 'image') links.push(token.href);
    if (token.type === 'heading') anchors.push(slugger.slug(plainText(token)));
  });
  return { blocks, links, anchors };
}

function plainText(token: Token): string {
  if ('tokens' in token && token.tokens) return token.tokens.map(plainText).join('');
  return 'text' in token ? token.text : '';
}
