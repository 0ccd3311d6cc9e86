export const VERSION = 1;

/** The characters of `terrain`. */
export const SOLID = '#'.charCodeAt(0);
export const FLOOR = '.'.charCodeAt(0);
