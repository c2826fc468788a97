// Who changed which block of a room, so that an admin can undo one player's building. It is saved beside the game and is
// no part of its state, so it changes no hash.

import { blockOf, unpackEdit } from '../../engine/sim/edits.ts';
import { Part } from '../saves/parts.ts';

export interface Builder {
  /** The id of an account, and its name at the time, since accounts may be forgotten. */
  readonly id: string;
  readonly name: string;
}

/** One builder's changes to one block, with nobody else's in between. `before` is the block before them, as a packed edit. */
interface BlockChange {
  readonly by: Builder;
  before: number;
}

/** A bucket of one level's changed blocks. It is saved as one part, and only when it has changed. */
interface Bucket {
  readonly map: string;
  /** By block, the oldest change first. */
  readonly blocks: Map<number, BlockChange[]>;
  part?: Part<StoredBucket>;
}

/** `changes` are pairs of an index into `builders` and a `before`. */
interface StoredBucket {
  readonly map: string;
  readonly builders: readonly Builder[];
  readonly changes: readonly number[];
}

/** Past these, the oldest is forgotten. A level has 256 buckets. */
const MAX_CHANGES_PER_BLOCK = 8;
const MAX_BLOCKS_PER_BUCKET = 16_384;

export class BuildLog {
  private readonly buckets = new Map<string, Bucket>();

  constructor(parts: readonly Part[] = []) {
    for (const part of parts as readonly Part<StoredBucket>[]) {
      const { map, builders, changes } = part.get();
      for (let i = 0; i < changes.length; i += 2) this.record(map, changes[i + 1], undefined, builders[changes[i]]);
      this.bucketOf(map, changes[1]).part = part;
    }
  }

  get parts(): Part[] {
    const used = [...this.buckets.values()].filter(({ blocks }) => blocks.size > 0);
    return used.map((bucket) => (bucket.part ??= Part.of(toStored(bucket))));
  }

  /**
   * Records a block's change, as packed edits. With no builder it is a rule's change, and nothing before it can be
   * undone.
   */
  record(map: string, before: number, after: number | undefined, by?: Builder): void {
    const bucket = this.bucketOf(map, before);
    const { blocks } = bucket;
    const block = blockOf(before);
    if (!by && !blocks.has(block)) return;
    const changes = (by && blocks.get(block)) ?? [];
    if (by && changes.at(-1)?.by.id !== by.id) changes.push({ by, before });
    if (changes.at(-1)?.before === after) changes.pop();
    if (changes.length > 0) blocks.set(block, changes.slice(-MAX_CHANGES_PER_BLOCK));
    else blocks.delete(block);
    if (blocks.size > MAX_BLOCKS_PER_BUCKET) blocks.delete(blocks.keys().next().value as number);
    bucket.part = undefined;
  }

  /** Everyone on record, with how many blocks each has changed, the busiest first. */
  builders(): (Builder & { count: number })[] {
    const found = new Map<string, Builder & { count: number }>();
    for (const { blocks } of this.buckets.values()) {
      for (const changes of blocks.values()) {
        for (const [id, by] of new Map(changes.map((each) => [each.by.id, each.by])))
          found.set(id, { ...by, count: (found.get(id)?.count ?? 0) + 1 });
      }
    }
    return [...found.values()].sort((a, b) => b.count - a.count);
  }

  /** Drops an account's changes in a level, and returns the edits that undo them. What others changed later stays. */
  undo(map: string, account: string): number[] {
    const edits: number[] = [];
    for (const bucket of this.buckets.values()) {
      if (bucket.map !== map) continue;
      for (const [block, changes] of bucket.blocks) {
        for (let i = changes.length - 1; i >= 0; i--) {
          if (changes[i].by.id !== account) continue;
          const [{ before }] = changes.splice(i, 1);
          if (i < changes.length) changes[i].before = before;
          else edits.push(before);
          bucket.part = undefined;
        }
        if (changes.length === 0) bucket.blocks.delete(block);
      }
    }
    return edits;
  }

  /** The blocks of a square of 8 by 8 cells share a bucket, so one player's work touches few. */
  private bucketOf(map: string, edit: number): Bucket {
    const { x, y } = unpackEdit(edit);
    const key = `${map} ${(x >> 3) & 15} ${(y >> 3) & 15}`;
    const bucket = this.buckets.get(key) ?? { map, blocks: new Map() };
    this.buckets.set(key, bucket);
    return bucket;
  }
}

function toStored({ map, blocks }: Bucket): StoredBucket {
  const all = [...blocks.values()].flat();
  const builders = [...new Map(all.map(({ by }) => [by.id, by])).values()];
  const indexes = new Map(builders.map(({ id }, index) => [id, index]));
  return { map, builders, changes: all.flatMap(({ by, before }) => [indexes.get(by.id) as number, before]) };
}
