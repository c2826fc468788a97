// A campaign is a TOML file that lists maps. Loading one gives one of its levels, which knows its place among them.

import { basename, extname } from 'pathe';
import {
  flag,
  isTable,
  list,
  mustBe,
  name,
  nameOrNumber,
  number,
  type Type,
  table,
  text,
  whereIs,
} from '../schema/types.ts';
import type { Carriable } from '../sim/map.ts';
import { readToml } from './formats/native/toml.ts';
import { quote, type Report } from './problems.ts';
import type { Name } from './schema/description.ts';
import { MAX_CAMPAIGN_BYTES, MAX_CAMPAIGN_LEVELS, MAX_STORY } from './schema/limits.ts';
import { carry } from './schema/map-keys.ts';
import { musicName } from './schema/sound-keys.ts';
import { atFile, readSource, referTo, type Source } from './source.ts';

const VERSION = 1;

export interface CampaignEntry {
  readonly map: Name;
  /** As in `ReadOptions`, for reading that map. */
  readonly level?: string;
  readonly walls?: string;
  /** A hidden level is reached only by a `go` action. */
  readonly hidden?: boolean;
  readonly carry?: readonly Carriable[];
  /** Pages of text to show before the level and after it is won. They include the campaign's opening and closing pages. */
  readonly before: readonly string[];
  readonly after: readonly string[];
}

export interface Campaign {
  readonly title: string;
  /** The music of its title screen. */
  readonly music?: Name;
  /** Its opening pages. They are also the first of its first level's `before`. */
  readonly opening: readonly string[];
  readonly levels: readonly CampaignEntry[];
}

/** A campaign has a list of levels, or is a .toml file with a campaign's keys. It never has a map's `+++` lines. */
export function isCampaign(file: string, bytes: Uint8Array): boolean {
  const head = new TextDecoder().decode(bytes.subarray(0, MAX_CAMPAIGN_BYTES));
  const hasLevels = /^[ \t]*\[\[[ \t]*levels?[ \t]*\]\]/im.test(head);
  const hasKeys = /^[ \t]*["']?(?:version|title|levels)["']?[ \t]*=/im.test(head);
  const hasInlineLevels =
    /^[ \t]*levels[ \t]*=[ \t]*\[\s*["'{]/im.test(head) && /^[ \t]*(?:version|title)[ \t]*=/im.test(head);
  return (hasLevels || hasInlineLevels || (hasKeys && /\.toml$/i.test(file))) && !/^[ \t]*\+\+\+/m.test(head);
}

/** Lines are joined, so that text wrapped for the file is wrapped afresh for the screen. */
const story: Type<string> = (value, field) => {
  if (typeof value !== 'string' || value.length > MAX_STORY) {
    return mustBe(field, `text in quotes, of at most ${MAX_STORY} characters`);
  }
  const paragraphs = value.trim().split(/\n\s*\n/);
  return paragraphs.map((paragraph) => paragraph.replace(/\s+/g, ' ').trim()).join('\n\n');
};

const pages = list(story, 20, 0);
const LEVEL = table({ map: name, level: nameOrNumber, walls: text, hidden: flag, carry, before: pages, after: pages });

const level: Type<CampaignEntry> = (value, field) => {
  const {
    map,
    before = [],
    after = [],
    ...rest
  } = (isTable(value) ? LEVEL(value, field) : { map: name(value, field) }) ?? {};
  if (map) return { ...rest, map, before, after };
  return isTable(value) && !('map' in value)
    ? field.report.error(whereIs(field), 'a level needs a map, such as map = "cellar.txt"')
    : undefined;
};

const CAMPAIGN = table({
  version: number(1, VERSION, 1),
  title: text,
  music: musicName,
  before: pages,
  after: pages,
  carry,
  levels: list(level, MAX_CAMPAIGN_LEVELS),
});

/** Each level of a campaign is loaded through the campaign's file, which would otherwise be parsed once for each. */
let lastRead: { readonly file: string; readonly text: string; readonly campaign: Campaign } | undefined;

/** Throws a `MapError`. */
export function readCampaign(file: string, report: Report): Campaign {
  if (report.read(file).length > MAX_CAMPAIGN_BYTES) {
    report.stop(atFile(file), `a campaign file is at most ${MAX_CAMPAIGN_BYTES >> 20} MB`);
  }
  const source = readSource(file, report);
  if (lastRead?.file === file && lastRead.text === source.text) return lastRead.campaign;
  const campaign = parseCampaign(source, report);
  if (report.problems().length === 0) lastRead = { file, text: source.text, campaign };
  return campaign;
}

function parseCampaign(source: Source, report: Report): Campaign {
  const { file } = source;
  const [value, field] = readToml(source, 0, source.lines.length, report);
  if (isTable(value) && typeof value.version === 'number' && value.version > VERSION) {
    report.stop(field.locate(['version'], 'value'), 'this campaign is for a later version; upgrade raycast-term');
  }
  const {
    title = basename(file, extname(file)),
    levels = [],
    before = [],
    after = [],
    carry,
    music,
  } = CAMPAIGN(value, field) ?? {};
  report.throwIfFailed();
  const [first, last] = [levels.find(isListed), levels.findLast(isListed)];
  if (!first)
    report.stop(atFile(file), 'a campaign needs a level that is not hidden: [[levels]], then map = "cellar.txt"');
  for (const { map } of levels) referTo(file, map.name, map.where, report);
  return {
    title,
    music,
    opening: before.filter(Boolean),
    levels: levels.map((each) => ({
      ...each,
      carry: each.carry ?? carry,
      before: [...(each === first ? before : []), ...each.before].filter(Boolean),
      after: [...each.after, ...(each === last ? after : [])].filter(Boolean),
    })),
  };
}

const isListed = ({ hidden }: CampaignEntry): boolean => !hidden;

/** The index of the level that follows one, or −1. */
export const levelAfter = ({ levels }: Campaign, index: number): number =>
  levels.findIndex((each, other) => other > index && isListed(each));

/** The index of the level with this number or map name. With neither, that of the first level. */
export function levelNamed(campaign: Campaign, wanted: string | undefined, file: string, report: Report): number {
  if (wanted === undefined) return levelAfter(campaign, -1);
  const { levels } = campaign;
  const stem = (path: string): string => basename(path, extname(path)).toLowerCase();
  const index = /^\d+$/.test(wanted)
    ? Number(wanted) - 1
    : levels.findIndex(({ map }) => stem(map.name) === stem(wanted));
  if (!levels[index])
    report.stop(atFile(file), `there is no level ${quote(wanted)}; this campaign has 1 to ${levels.length}`);
  return index;
}
