// What each part of src/ may import besides itself. Anything else is refused, so a new folder needs a row here.

const SIM = ['core/world', 'core/sim'];
/** Only those who play a game may change it. */
const PLAY = [...SIM, 'core/sim/calls', 'core/game.ts'];
const CORE = ['core'];
const NODE = [...CORE, 'node:', 'hosts/clock.ts', 'hosts/package.ts'];

const MAY_IMPORT = {
  'core/world': [],
  'core/art': ['core/world'],
  'core/sim': ['core/world', 'core/sim/calls'],
  'core/sim/calls': SIM,
  'core/rules': [...SIM, 'core/sim/calls', 'core/art'],
  'core/game.ts': [...PLAY, 'core/rules'],
  'core/input': SIM,
  'core/sound': SIM,
  'core/render': SIM,
  'core/cells': ['core/world', 'core/render', 'npm:fast-png', 'npm:get-east-asian-width'],
  'core/ui': [...SIM, 'core/art', 'core/render', 'core/cells', 'core/input'],
  'core/maps': [
    ...SIM,
    'core/art',
    'core/cells/glyphs.ts',
    'core/rules/rows.ts',
    ...npm('@noble/hashes csv-parse fast-png fast-xml-parser fflate pathe smol-toml'),
  ],
  'core/recording': [...PLAY, 'core/rules', 'core/maps'],
  'core/session': [
    ...PLAY,
    'core/input',
    'core/cells',
    'core/ui',
    'core/maps',
    'core/recording',
    ...npm('pathe smol-toml'),
  ],
  'core/lobby': [...PLAY, 'core/rules', 'core/input', 'core/cells', 'core/ui', 'core/maps', 'core/session'],
  'hosts/clock.ts': CORE,
  'hosts/package.ts': ['node:'],
  'hosts/terminal': [...NODE, 'hosts/node/require.ts', 'npm:terminal-kit'],
  'hosts/node': [...NODE, 'hosts/terminal', 'npm:write-file-atomic'],
  'hosts/film': [...NODE, 'hosts/terminal', 'hosts/node', 'npm:gifenc'],
  'hosts/ssh': [...NODE, 'hosts/terminal', 'hosts/node', 'hosts/server', 'npm:ssh2'],
  'hosts/socket': [...NODE, 'hosts/terminal', 'hosts/node', 'hosts/server', ...npm('ws @xterm')],
  'hosts/web': [...NODE, 'npm:pathe'],
  'hosts/server': [...NODE, 'hosts/terminal', 'hosts/node', 'hosts/ssh', 'hosts/socket'],
  api: [...NODE, 'hosts', 'npm:vitest'],
  cli: [...NODE, 'hosts', 'api', 'npm:commander'],
};

function npm(names) {
  return names.split(' ').map((name) => `npm:${name}`);
}

/** `core/sim` does not take in `core/sim/calls`, which has a row of its own. */
const folder = (name) => `^src/${name}(/${name === 'core/sim' ? '(?!calls/)' : ''}|$)`;

function target(name) {
  if (name === 'node:') return { dependencyTypes: ['core'] };
  return { path: name.startsWith('npm:') ? `node_modules/(@types/)?${name.slice(4)}/` : folder(name) };
}

module.exports = {
  allowed: Object.entries(MAY_IMPORT).flatMap(([name, others]) =>
    [name, ...others].map((other) => ({ from: { path: folder(name) }, to: target(other) })),
  ),
  allowedSeverity: 'error',
  forbidden: [
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    { name: 'not-found', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    // dependency-cruiser cannot use TypeScript 7, and without swc it would pass over every .ts file.
    parser: 'swc',
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
