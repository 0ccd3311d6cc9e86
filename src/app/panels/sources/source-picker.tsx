import { type LucideIcon, Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { type SourceEntry, sourcesFor } from '../../../rules/index.ts';
import type { Settings } from '../../../scene/index.ts';
import { Popover, SearchList } from '../../ui/index.ts';

interface SourcePickerProps {
  readonly settings: Settings;
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly onPick: (source: SourceEntry) => void;
}

/** A button that opens a searchable list of the sources, those of the ruleset's text and of the scene first. */
export function SourcePicker({ settings, label, icon = Search, onPick }: SourcePickerProps): VNode {
  return (
    <div class="picker">
      <Popover label={label} icon={icon}>
        {(close) => (
          <SearchList
            label="Search the sources"
            entries={sourcesFor(settings)
              .sort((a, b) => Number(a.ours) - Number(b.ours))
              .map((source) => ({
                label: source.name,
                note: source.ours ? `${source.summary} (ours)` : source.summary,
                keywords: `${source.id} ${source.group}`,
                mark: <span class="swatch" style={{ background: source.color }} />,
                run: () => {
                  close();
                  onPick(source);
                },
              }))}
          />
        )}
      </Popover>
    </div>
  );
}
