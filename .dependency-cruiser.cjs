// What each folder of src/ may import besides itself. Anything else is refused, so a new folder needs a row here.

const PORTABLE = ['engine', 'game', 'app', 'npm:'];
const NODE = [...PORTABLE, 'node:', 'hosts/clock.ts', 'hosts/package.ts'];

const engine = (names) => names.split(' ').map((name) => `engine/${name}`);

/** The schema, with the messages and limits that it shares with maps. */
const SCHEMA = engine('schema maps/problems.ts maps/schema');
/** Drawing, sound and input may read a game, but `only-reads-the-game` keeps them from changing it. */
const SIM = engine('world sim');

const MAY_IMPORT = {
  'engine/world': [],
  'engine/art': engine('world'),
  'engine/schema': [...SCHEMA, 'engine/world'],
  'engine/sim': engine('world schema input/bindings.ts'),
  'engine/rules': [...SIM, ...SCHEMA],
  'engine/input': SIM,
  'engine/audio': [...SIM, 'engine/maps/problems.ts'],
  'engine/render': SIM,
  'engine/cells': [...engine('world render'), 'npm:'],
  'engine/ui': [...SIM, ...engine('art render cells input schema')],
  'engine/maps': [...SIM, ...engine('schema audio cells/glyphs.ts input/bindings.ts'), 'npm:'],
  'engine/api': [...SIM, ...engine('schema maps rules input/bindings.ts')],
  'engine/game.ts': [...SIM, ...engine('schema maps api recording/tape.ts')],
  'engine/recording': [...SIM, ...engine('schema maps game.ts')],
  'engine/index.ts': [...SIM, 'engine/art'],
  // The game imports `raycast-term/core`, which is game/core.ts in that folder, and nothing else outside itself.
  game: [],
  'game/core.ts': ['engine/index.ts'],
  app: PORTABLE,
  'hosts/clock.ts': PORTABLE,
  'hosts/package.ts': ['node:'],
  'hosts/browser': [...PORTABLE, 'hosts/clock.ts', 'api/core.ts'],
  'hosts/terminal': [...NODE, 'hosts/node/require.ts'],
  'hosts/node': [...NODE, 'hosts/terminal'],
  'hosts/server': [...NODE, 'hosts/terminal', 'hosts/node'],
  api: [...NODE, 'hosts'],
  cli: [...NODE, 'hosts', 'api'],
};

const folder = (name) => `^src/${name}(/|$)`;

function target(name) {
  if (name === 'node:') return { dependencyTypes: ['core'] };
  return { path: name === 'npm:' ? 'node_modules/' : folder(name) };
}

module.exports = {
  allowed: Object.entries(MAY_IMPORT).flatMap(([name, others]) =>
    [name, ...others].map((other) => ({ from: { path: folder(name) }, to: target(other) })),
  ),
  allowedSeverity: 'error',
  forbidden: [
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    { name: 'not-found', severity: 'error', from: {}, to: { couldNotResolve: true } },
    {
      name: 'only-reads-the-game',
      severity: 'error',
      from: { path: folder('engine/(audio|cells|input|render|ui)') },
      to: { path: folder('engine/sim/calls') },
    },
    {
      name: 'terminal-kit-has-one-adapter',
      severity: 'error',
      from: { pathNot: folder('hosts/terminal/kit.ts') },
      to: { path: 'node_modules/(@types/)?terminal-kit/' },
    },
  ],
  options: {
    // dependency-cruiser cannot use TypeScript 7, and without swc it would pass over every .ts file.
    parser: 'swc',
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
