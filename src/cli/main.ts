#!/usr/bin/env node
import { debuglog } from 'node:util';
import { program } from './program.ts';
import { note } from './terminal.ts';

function fail(error: Error): void {
  // By name, since importing the class would load the engine for `--version` too.
  note(error.name === 'InputError' ? `error: ${error.message}` : `unexpected error: ${error.message}`);
  debuglog('torchlit')('%s', error.stack);
  process.exitCode = 1;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` closes the pipe when it has all that it wants. Windows and macOS may give that other names.
  if (['EPIPE', 'EOF', 'ENOTCONN'].includes(error.code ?? '')) process.exit();
  note(`error: cannot write to standard output: ${error.message}`);
  process.exit(1);
});
// Notes that nobody reads are no reason to stop.
process.stderr.on('error', () => {});

await program.parseAsync().catch(fail);
