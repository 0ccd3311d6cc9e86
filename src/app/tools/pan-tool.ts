import { Hand } from 'lucide-preact';
import type { Tool } from './tool.ts';

/** The display does the panning while this is in hand. */
export const PAN_TOOL: Tool = {
  id: 'pan',
  label: 'Pan',
  icon: Hand,
  key: 'H',
  worksInView: true,
  hint: () => 'Drag to pan. With any tool: the middle button, Space and drag, or two fingers.',
  hover: () => ({ cursor: 'grab' }),
  press: () => ({}),
};
