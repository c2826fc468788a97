// The accounts of a server of release 0.2.

import { foldName } from '../lobby/names.ts';

interface StoredAccount {
  readonly id: string;
  readonly name: string;
  readonly key?: string;
  readonly last: { readonly device?: string };
}

/**
 * They were listed in the order of their last visits. Names that differed only in what cannot be seen could have different
 * owners. The one whose name needs no folding keeps it, or else the first.
 */
export function upgradeAccounts<Account extends StoredAccount>(accounts: readonly Account[]): Account[] {
  const owners = new Map<string, Account>();
  for (const account of accounts.filter(({ key }) => key)) {
    const name = foldName(account.name);
    if (!owners.has(name) || account.id === `${name} ${account.key}`) owners.set(name, account);
  }
  const kept = new Set(owners.values());
  return accounts.map((account, visit) => ({ visit, ...account, key: kept.has(account) ? account.key : undefined }));
}

/** A browser had an account for each name that it used, and each keeps its places. Returns the id of the one to use. */
export function oldBrowserAccount(
  accounts: readonly StoredAccount[],
  device: string,
  name: string,
): string | undefined {
  const own = accounts.filter(({ last }) => last.device === device);
  return (own.find((account) => foldName(account.name) === foldName(name)) ?? own.at(-1))?.id;
}
