import './zod-config.ts';
import './ui/index.ts';
import { render } from 'preact';
import { Display } from './display/index.ts';
import { type Command, Editor } from './editor/index.ts';
import { FEATURES } from './features.ts';
import { Shell } from './shell/shell.tsx';
import { listenForShortcuts } from './shell/shortcuts.ts';

const map = document.createElement('div');
map.className = 'map';
const editor = new Editor(new Display(map));
const features = FEATURES.map((feature) => feature(editor));
const commands = (): Command[] => features.flatMap((feature) => feature.commands ?? []);

listenForShortcuts(editor, commands);
render(<Shell editor={editor} features={features} commands={commands} map={map} />, document.getElementById('app')!);
