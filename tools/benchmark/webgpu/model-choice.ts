// One model in the page's list: whether it is chosen, and at which sizes.
import { messageOf, type Signature } from '@weft/module-format';
import { QUANTISED_ERROR } from '../relative-error.ts';
import { compile, type Entry } from './contest.ts';
import { element } from './elements.ts';
import type { ModelFile } from './offer.ts';
import { openSizes } from './workload.ts';

/** Enough for f16, and far less than a wrong kernel gives. */
const USUAL_ERROR = 0.01;

const numberField = (value: number, limits: Partial<HTMLInputElement>): HTMLInputElement =>
  element('input', { type: 'number', required: true, value: `${value}`, ...limits });

export class ModelChoice {
  readonly view: HTMLElement;
  readonly #box = element('input', { type: 'checkbox', onchange: () => this.#update() });
  readonly #fields = element('fieldset', { hidden: true });
  readonly #sizes = new Map<string, HTMLInputElement>();
  readonly #tolerance: HTMLInputElement;
  #reading: Promise<Signature | undefined> | undefined;

  constructor(private readonly file: ModelFile) {
    this.#tolerance = numberField(/int8|quant/i.test(file.name) ? QUANTISED_ERROR : USUAL_ERROR, {
      min: '0',
      step: 'any',
    });
    const size = element('small', {}, ` ${(file.bytes / 1e6).toFixed(1)} MB`);
    this.view = element('li', {}, element('label', {}, this.#box, ` ${file.name}`, size), this.#fields);
  }

  choose(): void {
    this.#box.checked = true;
    this.#update();
  }

  /** Undefined unless it is chosen, and compiles. */
  async entry(): Promise<Entry | undefined> {
    const signature = this.#box.checked ? await this.#reading : undefined;
    const sizes = Object.fromEntries([...this.#sizes].map(([label, field]) => [label, field.valueAsNumber]));
    return signature && { file: this.file, signature, sizes, tolerance: this.#tolerance.valueAsNumber };
  }

  #update(): void {
    this.#fields.hidden = this.#fields.disabled = !this.#box.checked;
    this.#reading ??= this.#read();
  }

  async #read(): Promise<Signature | undefined> {
    this.#fields.replaceChildren('Reading…');
    try {
      const { signature } = await compile({ file: this.file, flags: [] }, new AbortController().signal);
      for (const [label, size] of Object.entries(openSizes(signature)))
        this.#sizes.set(label, numberField(size, { min: '1' }));
      const fields = [...this.#sizes, ['most relative error', this.#tolerance] as const];
      this.#fields.replaceChildren(...fields.map(([label, field]) => element('label', {}, `${label} `, field)));
      return signature;
    } catch (error) {
      this.#fields.replaceChildren(element('pre', { role: 'alert' }, messageOf(error)));
      return undefined;
    }
  }
}
