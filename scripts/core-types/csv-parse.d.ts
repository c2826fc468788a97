// Stands in for the package's own types, which bring in Node's even for its browser build.
export function parse(text: string, options: object): string[][];
