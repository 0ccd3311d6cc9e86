const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** The entries that hold every word typed, whatever the case and accents. Labels that begin so come first. */
export function searched<Entry extends { readonly label: string; readonly keywords?: string }>(
  entries: readonly Entry[],
  query: string,
): Entry[] {
  const typed = plain(query).trim();
  const words = typed.split(/\s+/);
  const rank = ({ label }: Entry): number => (plain(label) === typed ? 0 : plain(label).startsWith(typed) ? 1 : 2);
  return entries
    .filter(({ label, keywords = '' }) => words.every((word) => plain(`${label} ${keywords}`).includes(word)))
    .sort((a, b) => rank(a) - rank(b));
}
