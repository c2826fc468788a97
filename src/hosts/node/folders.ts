import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder of this user's own in the system's temporary folder. It may not exist yet. */
export const temporaryFolder = (): string => join(tmpdir(), `raycast-term-${process.getuid?.() ?? 'user'}`);

function userFolder(variable: string, ...inHome: string[]): string {
  try {
    const base = process.env[variable] || (homedir() && join(homedir(), ...inHome));
    if (base) return join(base, 'raycast-term');
  } catch {
    // The user has no entry in the password file, as is common in a container.
  }
  return '.raycast-term';
}

/** Where saved games and host keys are kept. It may not exist yet. */
export const stateFolder = (): string => userFolder('XDG_STATE_HOME', '.local', 'state');

/** Where settings are kept. It may not exist yet. */
export const configFolder = (): string => userFolder('XDG_CONFIG_HOME', '.config');
