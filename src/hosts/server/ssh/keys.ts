import { createHash, randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AuthContext, ParsedKey } from 'ssh2';
import { stateFolder } from '../../node/folders.ts';
import { require } from '../../node/require.ts';

/** Required and not imported, because its native parts would stop a user's bundler. */
export const ssh2: typeof import('ssh2') = require('ssh2');

/** Room for a thousand of the longest keys. */
const MAX_FILE_BYTES = 4 * 1024 * 1024;
const KEY_TYPES = /^(ssh-ed25519|ssh-rsa|ssh-dss|ecdsa-sha2-nistp\d+)$/;

export const defaultHostKeyFile = (): string => join(stateFolder(), 'host_key');

/** A key's fingerprint, as `ssh` shows it on first connecting. */
export const fingerprint = (key: ParsedKey): string =>
  `SHA256:${createHash('sha256').update(key.getPublicSSH()).digest('base64').replace(/=+$/, '')}`;

function readKeyFile(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw new Error(`${file}: this is not a file of 4 MB or less`);
  return readFileSync(file, 'utf8');
}

function parse(text: string): ParsedKey | undefined {
  const key = ssh2.utils.parseKey(text);
  return key instanceof Error ? undefined : key;
}

/** Writes a new key atomically. If two servers start together, both end up with the first one's key. */
function createHostKey(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomUUID()}`;
  try {
    writeFileSync(draft, ssh2.utils.generateKeyPairSync('ed25519').private, { mode: 0o600 });
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Reads the server's key, which is made first if the file does not exist. */
export function loadHostKey(file: string): ParsedKey {
  if (!existsSync(file)) createHostKey(file);
  const key = parse(readKeyFile(file));
  if (key?.isPrivateKey()) {
    const sample = Buffer.from(file);
    // ssh2 returns its errors, rather than throwing them.
    const signature: Buffer | Error = key.sign(sample);
    if (signature instanceof Error) throw new Error(`cannot sign with the host key ${file}: ${signature.message}`);
    // A changed byte may still parse, but the two halves of the key then disagree.
    if (key.verify(sample, signature) === true) return key;
  }
  throw new Error(
    `${file}: the host key is damaged, or is not a private key without a passphrase; restore it, or remove it to have a new one made`,
  );
}

/** Parses one line of an authorized_keys file. Returns the key, or the reason why it cannot be used. */
function parseLine(type: string, data: string): ParsedKey | string {
  if (type.includes('-cert-')) return 'certificates cannot be checked; list the SSH key itself';
  if (type.startsWith('sk-')) return 'security keys cannot be checked';
  // Ignoring an option such as `from=` would admit more clients than the line's author meant.
  const key = KEY_TYPES.test(type) ? parse(`${type} ${data}`) : undefined;
  return key ?? 'expected an ed25519, ECDSA or RSA public key, with no options before it';
}

/** A file of public keys, one a line. It is read again when it has changed. */
export class KeyFile {
  private readonly file: string;
  private readonly warn: (text: string) => void;
  private fingerprints = new Set<string>();
  private version?: string;

  /** Throws unless the file has a key that could be used. */
  constructor(file: string, warn: (text: string) => void) {
    this.file = file;
    this.warn = warn;
    this.read();
  }

  /** False for every key while the file is missing or has no usable key. */
  has(fingerprint: string): boolean {
    try {
      this.read();
    } catch (error) {
      this.warn((error as Error).message);
    }
    return this.fingerprints.has(fingerprint);
  }

  private read(): void {
    const { file } = this;
    const stats = statSync(file, { throwIfNoEntry: false });
    const version = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
    if (version === this.version) return;
    this.version = version;
    this.fingerprints = new Set();
    const lines = readKeyFile(file).split(/\r\n?|\n/);
    for (const [i, line] of lines.entries()) {
      const [type, data] = line.trim().split(/\s+/);
      if (type === '' || type.startsWith('#')) continue;
      const key = parseLine(type, data);
      if (typeof key === 'string') this.warn(`${file}:${i + 1}:1: this line is skipped: ${key}`);
      else this.fingerprints.add(fingerprint(key));
    }
    if (this.fingerprints.size === 0) throw new Error(`${file}: there is no SSH key in it that can be used`);
  }
}

/**
 * The fingerprint of the key that a login offers, unless its signature is invalid. A login without a signature only
 * asks if the key would do, and admits nobody.
 */
export function offeredKey(login: AuthContext): string | undefined {
  if (login.method !== 'publickey') return undefined;
  const { blob, signature, hashAlgo } = login;
  const key = parseLine(login.key.algo, login.key.data.toString('base64'));
  if (typeof key === 'string') return undefined;
  return !signature || key.verify(blob as Buffer, signature, hashAlgo) === true ? fingerprint(key) : undefined;
}
