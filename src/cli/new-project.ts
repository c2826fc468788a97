import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeOutput } from '../hosts/node/output.ts';
import { removeLeftovers, temporaryBeside } from '../hosts/node/temporary.ts';
import { PACKAGE } from '../hosts/package.ts';

const ENGINE = 'raycast-term.tgz';
const own = (path: string): string => fileURLToPath(new URL(path, PACKAGE));

/** Writes a small game into a folder that is new or empty, whole or not at all. */
export function writeProject(folder: string): void {
  removeLeftovers(folder);
  if (existsSync(folder) && readdirSync(folder).some((name) => name !== '.git')) {
    throw new Error(`${folder} is not empty, and was left as it is; choose another folder`);
  }
  const name =
    basename(resolve(folder))
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? 'my-game';
  // A folder that exists may be a shell's working folder or hold a repository, so it is filled and not replaced.
  const exists = existsSync(folder);
  const draft = temporaryBeside(exists ? join(folder, 'project') : resolve(folder));
  const made = [draft];
  try {
    // The first folder that this makes, which may be above the project's.
    made.push(mkdirSync(draft, { recursive: true }) ?? draft);
    fillProject(draft, name);
    if (!exists) renameSync(draft, folder);
    else {
      for (const entry of readdirSync(draft)) {
        renameSync(join(draft, entry), join(folder, entry));
        made.push(join(folder, entry));
      }
      rmSync(draft, { recursive: true });
    }
  } catch (error) {
    for (const path of made) if (existsSync(path)) rmSync(path, { recursive: true });
    throw 'errno' in (error as Error) ? Object.assign(error as Error, { path: folder }) : error;
  }
}

function fillProject(folder: string, name: string): void {
  const { scripts, devDependencies, ...manifest } = JSON.parse(readFileSync(own('package.json'), 'utf8'));
  const engine = packEngine(manifest);
  cpSync(own('templates/project'), folder, { recursive: true });
  // npm leaves a file of this name out of a package.
  renameSync(join(folder, 'gitignore'), join(folder, '.gitignore'));
  writeOutput(join(folder, ENGINE), engine);
  const project = {
    name,
    version: '0.1.0',
    type: 'module',
    bin: { [name]: 'play.js' },
    scripts: {
      start: 'raycast-term --game game.ts',
      dev: 'raycast-term --game game.ts --watch',
      check: 'tsc && raycast-term check --game game.ts',
      test: 'vitest run',
      serve: 'raycast-term serve --game game.ts --web 8080',
      export: 'raycast-term export --game game.ts --out game.html',
    },
    files: ['*.ts', 'src', 'maps', '*.png'],
    // esbuild has a build for each platform, so a packed game installs it and does not bundle it.
    dependencies: { esbuild: devDependencies.esbuild, 'raycast-term': `file:${ENGINE}` },
    bundleDependencies: ['raycast-term'],
    devDependencies: { typescript: devDependencies.typescript, vitest: devDependencies.vitest },
  };
  writeOutput(join(folder, 'package.json'), `${JSON.stringify(project, null, 2)}\n`);
}

/** This very package as a tarball, so that the project works wherever the package came from. Its scripts would build it again. */
function packEngine(manifest: { readonly files: readonly string[] }): Buffer {
  const copy = temporaryBeside(join(tmpdir(), ENGINE));
  mkdirSync(copy, { mode: 0o700 });
  try {
    const folders = manifest.files.map((pattern) => pattern.split('/')[0]);
    for (const path of new Set([...folders, 'LICENSE', 'README.md']))
      cpSync(own(path), join(copy, path), { recursive: true });
    writeOutput(join(copy, 'package.json'), JSON.stringify(manifest, null, 2));
    return readFileSync(join(copy, execSync('npm pack --silent', { cwd: copy, encoding: 'utf8' }).trim()));
  } finally {
    rmSync(copy, { recursive: true });
  }
}
