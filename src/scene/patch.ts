type Fields = Record<string, unknown>;

/** The fields of `target` under those of `patch`, less the ones that the patch removes. */
export function patched(target: object, patch: object): Fields {
  const result: Fields = { ...target, ...patch };
  for (const [field, value] of Object.entries(patch)) {
    if (value === null || value === undefined) delete result[field];
  }
  return result;
}

/** The patch that turns `after` back into `before`, or null when they agree on all of `fields`. */
export function undoPatch(before: object, after: object, fields: readonly string[]): Fields | null {
  const [old, fresh] = [before as Fields, after as Fields];
  const changed = fields.filter((field) => JSON.stringify(old[field]) !== JSON.stringify(fresh[field]));
  return changed.length === 0 ? null : Object.fromEntries(changed.map((field) => [field, old[field] ?? null]));
}
