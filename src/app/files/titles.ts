export const LONGEST_NAME = 200;
export const UNTITLED = 'Untitled scene';

/** How the library and the top bar name a scene. */
export const titleOf = ({ name, suffix }: { readonly name?: string; readonly suffix?: string }): string =>
  `${name?.trim() || UNTITLED}${suffix ? ` (${suffix})` : ''}`;

export const nameOfCopy = (title: string): string => `${title.slice(0, LONGEST_NAME - 7)} (copy)`;
