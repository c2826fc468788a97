import { homedir } from 'node:os';
import { join } from 'node:path';

const folder = (variable: string, ...fallback: string[]): string =>
  join(process.env[variable] || join(homedir(), ...fallback), 'raycast-term');

/** Where progress and host keys are kept. It may not exist yet. */
export const stateFolder = (): string => folder('XDG_STATE_HOME', '.local', 'state');

/** Where settings are kept. It may not exist yet. */
export const configFolder = (): string => folder('XDG_CONFIG_HOME', '.config');
