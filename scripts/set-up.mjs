// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
// Its arguments name the parts to build. It imports only Node's modules, as it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const OUTPUTS = { engine: 'dist/cli.js', page: 'dist/page/index.html' };
const PAGES = readdirSync('.').filter((name) => name.endsWith('.html'));
const SOURCES = ['src', 'workers', 'assets', 'scripts/build', 'vite.config.ts', 'package.json', 'package-lock.json'];

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function npm(command) {
  // On Windows, npm is a batch file, which only a shell can run. Its output goes to standard error, with other notes.
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: ['inherit', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled() {
  return Object.entries(readJson('package-lock.json').packages).every(([folder, { version, optional }]) => {
    const manifest = join(folder, 'package.json');
    return existsSync(manifest) ? readJson(manifest).version === version : optional;
  });
}

/** Folders count too: deleting a file changes its folder. */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside);
}

if (!isInstalled()) npm('ci --include=dev --ignore-scripts --no-audit --no-fund');
const changed = Math.max(...[...PAGES, ...SOURCES].map(lastChange));
for (const part of process.argv.slice(2)) {
  if (lastChange(OUTPUTS[part]) < changed) npm(`run --silent build:${part}`);
}
