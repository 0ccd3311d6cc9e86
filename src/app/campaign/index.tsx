import './campaign.css';
import { effect } from '@preact/signals';
import { Footprints, Layers } from 'lucide-preact';
import { type OverlayShape, pinShape, waysIn } from '../../render/index.ts';
import { cellsUnder, nameOfMap } from '../../scene/index.ts';
import { type Command, type Editor, type Feature, keepsSecrets, type Page } from '../core/index.ts';
import { mapCommands, MapStrip } from './map-strip.tsx';
import { sendToMap, travellersOf } from './travel.ts';

function pinShapes(editor: Editor): OverlayShape[] {
  const { display, scene, index } = editor;
  if (display.viewer.value) return display.view.value ? waysIn(display.view.value) : [];
  return scene.pins.map((pin) => pinShape(pin, index.figures.creaturesIn(cellsUnder(pin))));
}

/** For each map, the command that sends the selection or the party there. The names of maps are secrets. */
export function sendCommands(editor: Editor): Command[] {
  if (editor.display.viewer.value || editor.campaign.maps.length === 1) return [];
  const { creatures, name } = travellersOf(editor);
  return (creatures.length > 0 ? editor.campaign.maps : []).map((map) => ({
    id: `send-to-${map.id}`,
    label: `Send ${name} to ${nameOfMap(map)}…`,
    icon: Footprints,
    run: () => sendToMap(editor, map),
  }));
}

/** The campaign's maps, and the ways between them. */
export function campaign(editor: Editor, { commands }: Page): Feature {
  effect(() => editor.display.setOverlay('pins', pinShapes(editor)));
  const turn = (id: string, label: string, key: string, by: number): Command => {
    const next = (): string | undefined => {
      const maps = editor.campaign.maps.filter(
        (map) =>
          map.id === editor.map || !editor.display.viewer.value || map.scene.creatures.some(({ player }) => player),
      );
      return maps[maps.findIndex((map) => map.id === editor.map) + by]?.id;
    };
    return { id, label, keys: [key], enabled: () => next() !== undefined, run: () => editor.showMap(next() as string) };
  };
  return {
    commands: [
      turn('previous-map', 'Previous map', 'PageUp', -1),
      turn('next-map', 'Next map', 'PageDown', 1),
      ...mapCommands(editor),
    ],
    searchable: () => [
      ...(keepsSecrets(editor) || editor.campaign.maps.length === 1 ? [] : editor.campaign.maps).map((map) => ({
        id: `go-to-${map.id}`,
        label: `Go to the map ${nameOfMap(map)}`,
        icon: Layers,
        run: () => editor.showMap(map.id),
      })),
      ...sendCommands(editor),
    ],
    Strip: () => <MapStrip editor={editor} commands={commands} />,
  };
}
