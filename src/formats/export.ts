import { InputError, LIMITS, quote, type Scene } from '../scene/index.ts';
import type { Exported, ExportOptions } from './exported.ts';
import { writeFoundry } from './foundry/write.ts';
import { writeScene } from './torchlit/write.ts';
import { writeUvtt } from './uvtt/write.ts';

interface Writer {
  readonly label: string;
  /** The first is the usual one. */
  readonly extensions: readonly string[];
  write(scene: Scene, options: ExportOptions): Exported;
}

const WRITERS = {
  torchlit: {
    label: 'Torchlit',
    extensions: ['.torchlit.json'],
    write: (scene) => ({ bytes: writeScene(scene), notes: [] }),
  },
  uvtt: { label: 'Universal VTT', extensions: ['.uvtt', '.dd2vtt', '.df2vtt'], write: writeUvtt },
  foundry: { label: 'Foundry VTT', extensions: ['.foundry.json'], write: writeFoundry },
} satisfies Record<string, Writer>;

export type ExportFormat = keyof typeof WRITERS;

export const EXPORT_FORMATS = (Object.keys(WRITERS) as ExportFormat[]).map((format) => ({
  format,
  label: WRITERS[format].label,
  extension: WRITERS[format].extensions[0],
}));

/** The format that a file's extension asks for. Throws an InputError that lists the extensions if it asks for none. */
export function formatOfName(fileName: string): ExportFormat {
  const found = EXPORT_FORMATS.find(({ format }) =>
    WRITERS[format].extensions.some((extension) => fileName.toLowerCase().endsWith(extension)),
  );
  if (found) return found.format;
  const extensions = Object.values(WRITERS).flatMap((writer) => writer.extensions);
  throw new InputError(`The name ${quote(fileName)} gives no format; end it with one of ${extensions.join(', ')}.`);
}

export function exportScene(scene: Scene, format: ExportFormat, options: ExportOptions = {}): Exported {
  const writer: Writer = WRITERS[format];
  const exported = writer.write(scene, options);
  if (exported.bytes.length <= LIMITS.fileBytes) return exported;
  const excess = `over ${LIMITS.fileBytes / 2 ** 20} MiB, more than Torchlit can open again.`;
  // Other formats are for other programs, but a scene file that does not open is lost work.
  if (format === 'torchlit') throw new InputError(`The scene file would be ${excess}`);
  exported.notes.push(`The file is ${excess}`);
  return exported;
}
