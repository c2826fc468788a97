import { type LoadedMap, parseMap } from '../../engine/maps/load.ts';

/** The open world of a seed, read as a save in which nothing has been built yet. */
export function exploreMap(seed: number): LoadedMap {
  return parseMap(`+++\n[terrain]\nseed = ${seed}\n+++\n`, { file: `explore-${seed}` });
}

export const isExploreMap = ({ file }: LoadedMap): boolean => /^explore--?\d+$/.test(file);
