// What a user does on the pages, and reads from them.
import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';

type Upload = Readonly<Record<string, string | Uint8Array>>;

const payloadsOf = (files: Upload) =>
  Object.entries(files).map(([name, contents]) => ({ name, mimeType: '', buffer: Buffer.from(contents) }));

export class User {
  constructor(readonly page: Page) {}

  get editor() {
    return this.page.getByLabel('MLIR source');
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Waits until the text is on the page, or in the part of it with this label. */
  async sees(text: string | RegExp, label?: string): Promise<void> {
    await (label ? this.field(label) : this.page).getByText(text).filter({ visible: true }).first().waitFor();
  }

  async visits(name: 'Explore' | 'Run' | 'Try'): Promise<void> {
    await this.page.getByRole('link', { name, exact: true }).click();
    await this.page.locator(`main.${name.toLowerCase()}`).waitFor();
  }

  async picks(name: string): Promise<void> {
    await this.page.getByRole('radio', { name, exact: true }).check();
  }

  /** Replaces the editor's text. */
  async writes(text: string): Promise<void> {
    await this.editor.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  async uploads(button: string, files: Upload): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button(button).click()]);
    await chooser.setFiles(payloadsOf(files));
  }

  async drops(files: Upload): Promise<void> {
    const entries = payloadsOf(files).map(({ name, buffer }) => ({ name, bytes: [...buffer] }));
    const dataTransfer = await this.page.evaluateHandle((dropped) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of dropped) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, entries);
    await this.page.locator('main').dispatchEvent('drop', { dataTransfer });
  }

  async downloads(name: string): Promise<Uint8Array> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(`Download ${name}`).click()]);
    return new Uint8Array(await readFile(await download.path()));
  }

  /** Presses Run, and gives what the page says of the call once it has ended. */
  async runs(): Promise<string> {
    await this.button('Run').click();
    const status = this.page.locator('.results > .job-status:is([data-state=done], [data-state=failed])');
    return status.getByRole('status').innerText();
  }

  /** The elements that are shown of the results. */
  async elements(): Promise<number[]> {
    return (await this.page.locator('.elements td').allInnerTexts()).map(Number);
  }
}
