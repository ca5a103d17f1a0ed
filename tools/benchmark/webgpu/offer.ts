// What the server tells the page.

export interface ModelFile {
  readonly name: string;
  readonly url: string;
  readonly bytes: number;
}

export interface Offer {
  readonly peerVersion: string;
  readonly models: readonly ModelFile[];
}
