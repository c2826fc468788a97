import { expect, test } from 'vitest';
import { MapError } from '../../src/engine/maps/problems.ts';
import { parseMap } from '../support/maps.ts';

const WRONG = ['{}', '{ a = 1 }', '[{}]', '[[{}]]', '1979-05-27', 'nan', '1.5'];
const CAMPAIGNS = [
  ...['version', 'title', 'before', 'after', 'carry'].map((key) => `${key} = VALUE\nlevels = ["town"]`),
  ...['level', 'walls', 'hidden', 'carry', 'before', 'after'].map(
    (key) => `levels = [{ map = "town", ${key} = VALUE }]`,
  ),
  'levels = VALUE',
  'levels = [{ map = VALUE }]',
];

test.each(CAMPAIGNS)('a value of the wrong type in %j is an error with its place', (campaign) => {
  for (const value of WRONG) {
    const open = () => parseMap(campaign.replace('VALUE', value), { file: 'a.toml' });
    expect(open, value).toThrow(MapError);
    expect(open, value).toThrow(/^a\.toml:1:\d+: /);
  }
});

test('a later version asks for an upgrade', () => {
  expect(() => parseMap('version = 2\nnew-key = 1', { file: 'a.toml' })).toThrow('upgrade raycast-term');
});
