// What the page and a worker say to each other.

export interface Progress {
  readonly step: string;
  /** From 0 to 1, where the length of the work is known. */
  readonly fraction?: number;
}

export type Report = (progress: Progress) => void;

/** The functions that a worker offers. Requests and answers are cloned, so whatever is large travels as a Blob. */
export type Services = Readonly<Record<string, (request: never, report: Report) => unknown>>;

export interface Request {
  readonly service: string;
  readonly request: unknown;
}

export type Reply =
  | { readonly kind: 'ready' }
  | { readonly kind: 'progress'; readonly progress: Progress }
  | { readonly kind: 'answer'; readonly answer: unknown }
  | { readonly kind: 'failure'; readonly message: string };
