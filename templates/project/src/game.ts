import { fileURLToPath } from 'node:url';
import { loadMap } from 'raycast-term';
import { streak } from './rules.ts';

export const campaign = loadMap(fileURLToPath(new URL('../maps/campaign.toml', import.meta.url)));
export const rules = [streak];
