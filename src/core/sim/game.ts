import { Random } from '../world/random.ts';
import { AIR, type World } from '../world/world.ts';
import { dropThings } from './building.ts';
import type { GameEvent } from './events.ts';
import { TOOLS, type ToolName } from './kinds.ts';
import { Lights } from './lights.ts';
import { createWorld, type GameMap, type Pose } from './map.ts';
import { createMover, type Mover } from './movers.ts';
import { Player } from './player.ts';
import type { Shot } from './shots.ts';
import { isMonster, type Thing, Things } from './things.ts';

export interface GameOptions {
  readonly seed?: number;
  /** Leaves the monsters out. */
  readonly peaceful?: boolean;
  /** For a shared world: the dead come back, and the game is never lost. */
  readonly respawn?: boolean;
}

export type Outcome = 'playing' | 'won' | 'lost';

/** Everything that changes as a map is played. Only `tick` changes it, apart from players joining and leaving. */
export interface Game extends Required<GameOptions> {
  readonly map: GameMap;
  readonly world: World;
  readonly lights: Lights;
  readonly things: Things;
  readonly random: Random;
  readonly players: Player[];
  /** The things and movers that a tick has work to do for. All others are asleep; lifts never are. */
  readonly awake: Set<Thing>;
  readonly movers: Set<Mover>;
  readonly shots: Set<Shot>;
  /** Players share their keys, tools and score. */
  readonly keys: string[];
  readonly tools: ToolName[];
  score: number;
  kills: number;
  secrets: number;
  readonly totals: { readonly kills: number; readonly secrets: number };
  ticks: number;
  outcome: Outcome;
  /** The tick at which the game was won or lost. */
  endedAt: number;
  /** Goes up whenever something that might be seen changes, so that a view at rest need not be drawn. */
  revision: number;
  /** Goes up with each block broken or placed. */
  edits: number;
  events: GameEvent[];
}

export function createGame(map: GameMap, { seed = 0, peaceful = false, respawn = false }: GameOptions = {}): Game {
  const world = createWorld(map);
  const lights = new Lights(world);
  const things = new Things(world.width, world.height, lights);
  const placements = map.things.filter(({ kind }) => !(peaceful && isMonster(kind)));
  for (const placement of placements) things.add(placement);
  const movers = map.movers.map((plan) => createMover(world, plan));

  const kills = placements.filter(({ kind }) => isMonster(kind)).length;
  // Where there are monsters, players start with each weapon that the map does not leave to be found.
  const isGiven = (tool: ToolName): boolean =>
    kills > 0 && TOOLS[tool].damage !== undefined && !placements.some(({ kind }) => kind.tool === tool);
  const game: Game = {
    seed,
    peaceful,
    respawn,
    map,
    world,
    lights,
    things,
    random: new Random(seed),
    players: [],
    awake: new Set(),
    movers: new Set(movers.filter(({ plan }) => plan.type === 'lift')),
    shots: new Set(),
    keys: [],
    tools: (Object.keys(TOOLS) as ToolName[]).filter(isGiven),
    score: 0,
    kills: 0,
    secrets: 0,
    totals: { kills, secrets: movers.filter(({ plan }) => plan.type === 'secret').length },
    ticks: 0,
    outcome: 'playing',
    endedAt: 0,
    revision: 0,
    edits: 0,
    events: [],
  };
  for (const change of map.changes) if (change.id === AIR) dropThings(game, change);
  return game;
}

export function addPlayer(game: Game, name: string, pose: Readonly<Pose> = game.map.start): Player {
  let number = 0;
  while (game.players.some((other) => other.number === number)) number++;
  const player = new Player(game.world, name, number, pose);
  game.players.push(player);
  game.revision++;
  return player;
}

export function removePlayer(game: Game, player: Player): void {
  const index = game.players.indexOf(player);
  if (index < 0) return;
  game.players.splice(index, 1);
  if (player.line) game.things.remove(player.line.bobber);
  game.revision++;
}
