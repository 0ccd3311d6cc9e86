import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { type Box, checkSize, type Scene } from '../../../scene/index.ts';
import { Button, Dialog, messageOf, NumberField, Problem, Toggle, trimmed } from '../../../ui/index.ts';
import type { FoundGrid } from '../../trace/find-grid.ts';
import type { PictureFile } from '../jobs.ts';
import {
  type Extent,
  layoutOf,
  layoutOn,
  placeBefore,
  type Squares,
  squaresOfBox,
  squaresOfGrid,
} from './alignment.ts';
import { PictureView } from './picture-view.tsx';

function sizeProblem({ width, height }: Extent): string | undefined {
  try {
    checkSize(width, height);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

interface AlignProps {
  readonly scene: Scene;
  /** Whether the picture may go under that scene, whose walls are then shown over it. */
  readonly showsWalls: boolean;
  readonly picture: PictureFile;
  readonly initial: Squares;
  /** Where the initial grid came from, in a sentence. */
  readonly origin?: string;
  readonly findGrid: () => Promise<FoundGrid | null | void>;
  /** The ways to finish; the last is the usual one. */
  readonly choices: readonly { readonly label: string; readonly take: (squares: Squares, carries: boolean) => void }[];
  readonly close: () => void;
}

export function AlignDialog({
  scene,
  showsWalls,
  picture,
  initial,
  origin,
  findGrid,
  choices,
  close,
}: AlignProps): VNode {
  const squares = useSignal(initial);
  const box = useSignal<Box | null>(null);
  const across = useSignal(3);
  const carries = useSignal(true);
  const told = useSignal(origin);
  const before = placeBefore(scene, picture);
  const measure = (drawn: Box | null, count: number): void => {
    box.value = drawn;
    across.value = count;
    if (!drawn) return;
    squares.value = squaresOfBox(picture, drawn, count);
    told.value = undefined;
  };
  const adjust = (change: Partial<Squares>): void => {
    box.value = null;
    told.value = undefined;
    squares.value = { ...squares.value, ...change };
  };
  const find = async (): Promise<void> => {
    const found = await findGrid();
    if (found?.grid) adjust(squaresOfGrid(found.grid));
    told.value = found?.message;
  };
  const { size, x, y } = squares.value;
  const layout = layoutOf(picture, squares.value);
  const problem = sizeProblem(layout);
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      {choices.map(({ label, take }, index) => (
        <Button
          key={label}
          variant={index === choices.length - 1 ? 'primary' : 'plain'}
          autofocus={index === choices.length - 1}
          proceeds
          disabled={problem !== undefined}
          onClick={() => take(squares.value, carries.value)}
        >
          {label}
        </Button>
      ))}
    </>
  );
  return (
    <Dialog title="Align the picture" wide onClose={close} actions={actions}>
      <div class="align">
        <PictureView
          picture={picture}
          squares={squares.value}
          walls={showsWalls ? scene.walls : []}
          rect={before && carries.value ? before : layoutOn(scene, picture, squares.value, false).rect}
          box={box.value}
          onBox={(drawn) => measure(drawn, across.value)}
        />
        <div class="stack align-fields">
          <div class="align-origin" aria-live="polite">
            {told.value ? <strong>{told.value}</strong> : <Button onClick={find}>Find the grid</Button>}
          </div>
          <p>To set it yourself, drag a box over a few squares, from corner to corner. Then say how many it spans.</p>
          <NumberField
            label="Squares across the box"
            value={across.value}
            min={1}
            max={1000}
            integer
            onChange={(count) => measure(box.value, count)}
          />
          <hr />
          <p class="muted">Or set the grid by numbers.</p>
          <NumberField
            label="Squares across the picture"
            value={trimmed(picture.width / size)}
            min={1}
            max={picture.width}
            onChange={(count) => adjust({ size: picture.width / count })}
          />
          <NumberField
            label="Square size"
            unit="px"
            value={trimmed(size)}
            min={1}
            max={picture.width}
            step={0.1}
            onChange={(pixels) => adjust({ size: pixels })}
          />
          <NumberField label="Shift right" unit="px" value={trimmed(x)} onChange={(to) => adjust({ x: to })} />
          <NumberField label="Shift down" unit="px" value={trimmed(y)} onChange={(to) => adjust({ y: to })} />
          <hr />
          {before && (
            <Toggle
              label="Keep the tracing on it"
              hint={
                carries.value
                  ? 'Walls and all else move with the picture.'
                  : 'Only the picture moves, and the walls stay on their cells.'
              }
              value={carries.value}
              onChange={(on) => (carries.value = on)}
            />
          )}
          <p role="status">
            The picture covers {layout.width} × {layout.height} cells.
          </p>
          <Problem text={problem} />
        </div>
      </div>
    </Dialog>
  );
}
