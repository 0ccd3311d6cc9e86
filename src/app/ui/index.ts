import './ui.css';

export * from './button.tsx';
export * from './dialog.tsx';
export { Field, type FieldProps } from './field.tsx';
export * from './fields.tsx';
export * from './menu.tsx';
export * from './mixed.ts';
export * from './number-field.tsx';
export * from './popover.tsx';
export * from './search-list.tsx';
export * from './section.tsx';
