// Replaces toml-positions.ts's parser in the exported page. Its maps were checked at export, so it shows no positions.

export function parseTOML(): never {
  throw new Error('the page does not include toml-eslint-parser');
}

export const getStaticTOMLValue = parseTOML;
