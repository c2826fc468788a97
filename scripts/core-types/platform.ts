// All that the engine, the game and the app may expect of their platform beyond the language itself. Node and every browser have these.

declare class TextEncoder {
  encode(text?: string): Uint8Array;
}
declare class TextDecoder {
  constructor(encoding?: string, options?: { readonly ignoreBOM?: boolean; readonly fatal?: boolean });
  decode(bytes?: Uint8Array): string;
}
declare class URL {
  constructor(url: string, base?: string);
  readonly host: string;
  readonly href: string;
  readonly searchParams: { set(name: string, value: string): void; delete(name: string): void };
  protocol: string;
  search: string;
}
declare function atob(base64: string): string;
declare function btoa(binary: string): string;

// A dependency's types could bring in Node's or the DOM's unasked. These names would then be declared twice.
declare const process: never;
declare const document: never;
