import { createHash, randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import ssh2, { type AuthContext, type ParsedKey } from 'ssh2';

/** Room for a thousand of the longest keys. */
const MAX_FILE_BYTES = 4 * 1024 * 1024;

export const defaultHostKeyFile = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'raycast-term', 'host_key');

/** As `ssh` shows it on first connecting. */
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

/** The file appears whole or not at all, and of two servers that start together both use the first one's. */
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
  // A changed byte may still parse, but the two halves of the key then disagree.
  if (key?.isPrivateKey() && key.verify(file, key.sign(file)) === true) return key;
  throw new Error(
    `${file}: the host key is damaged, or is not a private key without a passphrase; restore it, or remove it to have a new one made`,
  );
}

/** Reads a file of public keys, one a line, as OpenSSH keeps them. */
export function loadAuthorizedKeys(file: string): ParsedKey[] {
  const keys: ParsedKey[] = [];
  for (const [i, text] of readKeyFile(file)
    .split(/\r\n?|\n/)
    .entries()) {
    const [type, data] = text.trim().split(/\s+/);
    if (type === '' || type.startsWith('#')) continue;
    // A line with options is refused, since passing over a `from=` would admit more than its author meant.
    const key = parse(`${type} ${data}`);
    if (!key)
      throw new Error(`${file}:${i + 1}:1: expected an ed25519, ECDSA or RSA public key, with no options before it`);
    keys.push(key);
  }
  if (keys.length === 0) throw new Error(`${file}: there is no key in it, so nobody could join`);
  return keys;
}

/** Whether a login offers one of the keys. Without a signature it only asks if the key would do, and admits nobody. */
export function isAuthorized(login: AuthContext, keys: readonly ParsedKey[]): boolean {
  if (login.method !== 'publickey') return false;
  const { blob, signature, hashAlgo } = login;
  const key = keys.find((known) => known.type === login.key.algo && known.getPublicSSH().equals(login.key.data));
  // `verify` returns an Error, rather than throwing it, for a signature that it cannot read.
  return key !== undefined && (!signature || key.verify(blob as Buffer, signature, hashAlgo) === true);
}
