import type { OptionsOf } from '../app/options/options.ts';

export type ViewFlags = OptionsOf<'replay'>;
