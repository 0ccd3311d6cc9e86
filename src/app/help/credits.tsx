import type { VNode } from 'preact';
import icons from '../../../assets/icons/game-icons.json' with { type: 'json' };
import { version } from '../../../package.json';
import { MONSTERS_CREDIT, RULESETS } from '../../rules/index.ts';
import { Dialog } from '../../ui/index.ts';

/** A hosted page has no README beside it, and the licences ask that their makers are named where the work is. */
export function Credits({ close }: { readonly close: () => void }): VNode {
  return (
    <Dialog title="About and credits" onClose={close}>
      <p>
        Torchlit {version} is under the MIT licence. It takes numbers and mechanics, and no sentences, from the rule
        texts.
      </p>
      <ul class="credits">
        {RULESETS.map(({ id, name, credit }) => (
          <li key={id}>
            <b>{name}</b>: {credit}.
          </li>
        ))}
        <li>{MONSTERS_CREDIT}.</li>
        <li>{icons.credit}.</li>
      </ul>
      <p>
        <a href="licences.md" target="_blank" rel="noreferrer">
          The libraries in this page, and their licences
        </a>
      </p>
    </Dialog>
  );
}
