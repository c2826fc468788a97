import type { Detail } from '../engine/cells/picture.ts';
import type { ViewFlags } from './options.ts';

export interface ReplayFlags extends Pick<ViewFlags, 'colors' | 'fov' | 'flat'> {
  readonly json?: boolean;
  readonly out?: string;
  readonly from?: number;
  readonly to?: number;
  readonly size?: [number, number];
  readonly fps?: number;
  readonly scale?: number;
  readonly detail?: Detail;
  readonly sound?: boolean;
}
