export interface Exported {
  readonly bytes: Uint8Array;
  /** What the format cannot hold, a sentence each. */
  readonly notes: string[];
  /** A file to save beside the scene, under the name by which the scene refers to it. */
  readonly picture?: { readonly name: string; readonly bytes: Uint8Array };
}

export interface ExportOptions {
  /** The name of the file that is written, from which a separate picture gets its own. */
  readonly name?: string;
  /** Whether another file already has this name. The picture then takes a number after its own. */
  readonly isTaken?: (pictureName: string, bytes: Uint8Array) => boolean;
}
