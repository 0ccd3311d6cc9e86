import type { Segment } from '../../geometry/index.ts';
import type { Guise, Wall } from '../../scene/index.ts';
import type { SeenWall } from '../player-view.ts';

export function guiseOf({ kind, open }: Pick<Wall, 'kind' | 'open'>): Guise {
  if (open && (kind === 'door' || kind === 'secret-door')) return 'open-door';
  return kind === 'secret-door' ? 'wall' : kind;
}

export const wallInGuise = ({ from, to }: Segment, guise: Guise): SeenWall =>
  guise === 'open-door' ? { from, to, kind: 'door', open: true } : { from, to, kind: guise, open: false };
