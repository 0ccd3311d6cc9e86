import { givesCover } from '../../geometry/index.ts';
import type { Look } from '../../rules/index.ts';
import { type Box, DENSITIES, type Point, type Wall, type Zone } from '../../scene/index.ts';
import { zoneBlocksDarkvision } from '../zones/magic.ts';
import { densityOver, type Hindrance, Passage } from './hindrance.ts';

const FOGS = [null, ...DENSITIES];
const COVERS = [null, 'low', 'high'] as const;

/**
 * What lies on the lines from one eye to a stretch of one row. Each hindrance is tried only on the columns behind it.
 *
 *           o  eye
 *          /|
 *        [fog]
 *        /  |
 *     ..xxxxx......  row
 */
export class RowSurvey {
  /** How far the last line that met a fog ran through it. */
  feetInFog = 0;

  readonly #eye: Point;
  readonly #feetPerCell: number;
  readonly #passage = new Passage();
  // By column from `#from`: indices into FOGS and COVERS, and the share of the line at which it last leaves a veil.
  readonly #fog: Uint8Array;
  readonly #cover: Uint8Array;
  readonly #blockingExit: Float64Array;
  readonly #sparingExit: Float64Array;
  readonly #shareInFog: Float64Array;
  #row = 0;
  #from = 0;
  #to = 0;
  /** The columns behind the box that was last aimed at. */
  #first = 0;
  #end = 0;

  constructor(eye: Point, feetPerCell: number, columns: number) {
    this.#eye = eye;
    this.#feetPerCell = feetPerCell;
    this.#fog = new Uint8Array(columns);
    this.#cover = new Uint8Array(columns);
    this.#blockingExit = new Float64Array(columns);
    this.#sparingExit = new Float64Array(columns);
    this.#shareInFog = new Float64Array(columns);
  }

  begin(row: number, from: number, to: number): void {
    this.#row = row;
    this.#from = from;
    this.#to = to;
    for (const column of [this.#fog, this.#cover, this.#blockingExit, this.#sparingExit]) column.fill(0, 0, to - from);
  }

  /** Says whether it lies on any of the lines. */
  add(hindrance: Hindrance): boolean {
    if (!this.#aimAt(hindrance.box)) return false;
    if (hindrance.kind === 'cover') return this.#addCover(hindrance.wall);
    if (hindrance.kind === 'fog') return this.#addFog(hindrance.zone, hindrance.parts);
    return this.#addVeil(
      zoneBlocksDarkvision(hindrance.zone) ? this.#blockingExit : this.#sparingExit,
      hindrance.parts,
    );
  }

  isClear(x: number): boolean {
    const i = x - this.#from;
    return (this.#fog[i] | this.#cover[i]) === 0 && this.#blockingExit[i] === 0 && this.#sparingExit[i] === 0;
  }

  /** Completes a look that has been aimed at a cell of the stretch. */
  describe(x: number, look: Look): void {
    const i = x - this.#from;
    look.fog = FOGS[this.#fog[i]];
    look.cover = COVERS[this.#cover[i]];
    look.blockingVeil = this.#blockingExit[i] > 0 ? this.#blockingExit[i] * look.feet : null;
    look.sparingVeil = this.#sparingExit[i] > 0 ? this.#sparingExit[i] * look.feet : null;
  }

  /** Finds the columns whose lines may meet a box, a few too many rather than too few, and says if there are any. */
  #aimAt(box: Box): boolean {
    const eyeX = this.#eye[0];
    const eyeY = this.#eye[1];
    const rise = this.#row + 0.5 - eyeY;
    const depth = Math.abs(rise);
    const nearEdge = rise < 0 ? eyeY - box.maxY : box.minY - eyeY;
    const farEdge = nearEdge + box.maxY - box.minY;
    if (nearEdge > depth || farEdge < 0) return false;
    // An edge of the box, seen from the eye, falls farther out on the row the nearer to the eye it is.
    const most = nearEdge > 0 ? depth / nearEdge : Infinity;
    const least = farEdge > 0 && farEdge < depth ? depth / farEdge : 1;
    const left = box.minX - eyeX;
    const right = box.maxX - eyeX;
    this.#first =
      Math.min(this.#to, Math.max(this.#from, Math.floor(eyeX + left * (left < 0 ? most : least) - 0.5))) | 0;
    this.#end =
      Math.max(this.#from, Math.min(this.#to, Math.ceil(eyeX + right * (right > 0 ? most : least) + 0.5))) | 0;
    return this.#first < this.#end;
  }

  #addCover(wall: Wall): boolean {
    const rank = wall.kind === 'high' ? 2 : 1;
    let isMet = false;
    for (let x = this.#first; x < this.#end; x++) {
      if (!givesCover(wall, this.#eye, [x + 0.5, this.#row + 0.5])) continue;
      this.#cover[x - this.#from] = Math.max(this.#cover[x - this.#from], rank);
      isMet = true;
    }
    return isMet;
  }

  #addVeil(exits: Float64Array, parts: readonly Box[]): boolean {
    const eye = this.#eye;
    const passage = this.#passage;
    const dy = this.#row + 0.5 - eye[1];
    let isMet = false;
    for (const part of parts) {
      if (!this.#aimAt(part)) continue;
      for (let x = this.#first, i = x - this.#from; x < this.#end; x++, i++) {
        if (!passage.through(part, eye, x + 0.5 - eye[0], dy)) continue;
        exits[i] = Math.max(exits[i], passage.exit);
        isMet = true;
      }
    }
    return isMet;
  }

  #addFog(zone: Zone, parts: readonly Box[]): boolean {
    const eye = this.#eye;
    const passage = this.#passage;
    const shares = this.#shareInFog;
    const dy = this.#row + 0.5 - eye[1];
    const first = this.#first;
    const end = this.#end;
    shares.fill(0, first - this.#from, end - this.#from);
    for (const part of parts) {
      if (!this.#aimAt(part)) continue;
      for (let x = this.#first, i = x - this.#from; x < this.#end; x++, i++) {
        if (passage.through(part, eye, x + 0.5 - eye[0], dy)) shares[i] += passage.share;
      }
    }
    let isMet = false;
    for (let x = first, i = x - this.#from; x < end; x++, i++) {
      if (shares[i] === 0) continue;
      const dx = x + 0.5 - eye[0];
      this.feetInFog = shares[i] * Math.sqrt(dx * dx + dy * dy) * this.#feetPerCell;
      this.#fog[i] = Math.max(this.#fog[i], FOGS.indexOf(densityOver(zone, this.feetInFog)));
      isMet = true;
    }
    return isMet;
  }
}
