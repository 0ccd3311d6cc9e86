import './ui.css';

export * from './button.tsx';
export * from './choices.ts';
export * from './choose-files.ts';
export * from './dialog.tsx';
export { Field, refusedField } from './field.tsx';
export * from './fields.tsx';
export * from './list-entry.tsx';
export * from './menu.tsx';
export * from './mixed.ts';
export * from './number-field.tsx';
export { figure, trimmed } from './numbers.ts';
export * from './paged-list.tsx';
export * from './popover.tsx';
export * from './problem.tsx';
export * from './progress.tsx';
export * from './search-list.tsx';
export * from './section.tsx';
