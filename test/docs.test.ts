import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(path, 'utf8');
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const withoutCodeBlocks = (text) => text.replace(/^```[\s\S]*?^```/gm, '');
const sorted = (names) => [...new Set(names)].sort();

/** The names in the first column of the tables under a heading of the API reference. */
function documented(heading) {
  const section = read('docs/api.md')
    .split(/^## /m)
    .find((text) => text.startsWith(`${heading}\n`));
  return sorted(captures(section, /^\|(.*?)\|/gm).flatMap((cell) => captures(cell, /`(\w+)[^`]*`/g)));
}

/** The values and types that a module exports. */
function exportsOf(file) {
  const source = read(file);
  return [
    ...captures(source, /^export (?:const|let|enum|class|interface|type|(?:async )?function|\* as) (\w+)/gm),
    ...captures(source, /^export (?:type )?\{([^}]*)\}/gm).flatMap((list) => captures(list, /(\w+)\s*(?:,|$)/g)),
    ...captures(source, /^export \* from '(.*)'/gm).flatMap((path) => exportsOf(join(dirname(file), path))),
  ];
}

const DECLARATIONS = [
  ...['interface', 'rule', 'entities', 'events', 'widgets'].map((name) => `src/engine/sim/${name}.ts`),
  ...['frame', 'sight', 'serve'].map((name) => `src/api/${name}.ts`),
  'src/engine/world/ray.ts',
]
  .map(read)
  .join('\n');

/** The members of an interface, with those that it inherits, or the keys of a record type. */
function membersOf(name) {
  const record = new RegExp(`type ${name} =\\s+Readonly<\\s*Record<([^,]*),`).exec(DECLARATIONS);
  if (record) return captures(record[1], /'(\w+)'/g);
  const [, parents = '', body] = new RegExp(`interface ${name}(?: extends (.*))? \\{\n([^]*?)\n\\}`).exec(DECLARATIONS);
  return [
    ...captures(body, /^ {2}(?:readonly )?(\w+)[?(<:]/gm),
    ...captures(parents, /(\w+)(?![\w<])/g).flatMap(membersOf),
  ];
}

test('the API reference lists every export, and nothing else', () => {
  const exported = ['index', 'testing', 'vitest'].flatMap((entry) => exportsOf(`src/api/${entry}.ts`));
  expect(documented('Exports')).toEqual(sorted(exported));
});

test.each(['Game', 'Rule', 'Frame', 'Input', 'Player', 'Thing', 'Ui', 'Server'])(
  'the API reference lists every member of %s, and nothing else',
  (name) => expect(documented(name)).toEqual(sorted(membersOf(name))),
);

test('the API reference lists every event, and nothing else', () => {
  expect(documented('Events')).toEqual(sorted(membersOf('GameEvents')));
});

/** The anchors that GitHub gives to a page's headings. A repeated one gets a number. */
function anchorsOf(page) {
  const slugs = captures(withoutCodeBlocks(read(page)), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, i) => {
    const earlier = slugs.slice(0, i).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

test('every link between the pages leads to a file, and to a heading if it names one', () => {
  const pages = ['.', 'docs']
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.md'));
  const links = pages.flatMap((page) =>
    captures(withoutCodeBlocks(read(page)), /(?:\]\(|(?:src|href)=")(?!\w+:)([^)"\s]+)/g).map((link) => [page, link]),
  );
  const broken = links.filter(([page, link]) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});
