import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const { env } = process;

function installed() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
  const windowsFolders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter(Boolean);
  return [
    ...(env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...windowsFolders.map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

function install() {
  const hasApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  const command = hasApt
    ? 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium'
    : 'npx playwright install chromium';
  console.error(`The browser tests need Chromium. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
  return installed();
}

/** The path of a Chromium or Chrome, which is installed if there is none. */
function findChromium() {
  const path = env.CHROMIUM_PATH || installed() || install();
  if (!path) throw new Error('Chromium could not be installed. Install it or Chrome, or set CHROMIUM_PATH.');
  return path;
}

export const launchOptions = () => ({
  executablePath: findChromium(),
  args: [
    '--enable-unsafe-swiftshader',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
});
