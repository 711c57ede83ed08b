import type { JSX } from "preact";

const paths = {
  arrow: "M3 8h10M9 4l4 4-4 4",
  check: "M3 8.5l3.2 3.2L13 4.5",
  chevron: "M4 6l4 4 4-4",
  compare: "M8 1.5v13M5.5 3.5h-3v9h3M10.5 3.5h3v9h-3",
  copy: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
  cross: "M4 4l8 8M12 4l-8 8",
  download: "M8 2v8.5M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  error: "M8 1.7a6.3 6.3 0 100 12.6A6.3 6.3 0 008 1.7zM5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2",
  expand: "M5 5.5l3-3 3 3M5 10.5l3 3 3-3",
  external: "M9.5 2.5h4v4M13.5 2.5l-6 6M11.5 9.5v4h-9v-9h4",
  file: "M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3",
  folder: "M1.5 3.5h5L8 5h6.5v8h-13z",
  lock: "M3.5 7h9v7h-9zM5.5 7V4.5a2.5 2.5 0 015 0V7",
  minus: "M4 8h8",
  note: "M8 1.7a6.3 6.3 0 100 12.6A6.3 6.3 0 008 1.7zM8 7.5V11M8 5v.1",
  pencil: "M2.5 13.5l.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8z",
  plus: "M8 3v10M3 8h10",
  redo: "M10.5 2.5l3 3-3 3M13.5 5.5h-7a4 4 0 000 8H10",
  shrink: "M5 3l3 3 3-3M5 13l3-3 3 3",
  share: "M8 10V2M5 4.5L8 1.8l3 2.7M4.5 7.5H3v6.5h10V7.5h-1.5",
  theme: "M8 1.7a6.3 6.3 0 100 12.6A6.3 6.3 0 008 1.7zM8 2v12M10 2.5v11M12 3.5v9",
  trash: "M2.5 4h11M6 4V2.5h4V4M4 4l.5 9.5h7L12 4",
  undo: "M5.5 2.5l-3 3 3 3M2.5 5.5h7a4 4 0 010 8H6",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3.2M8 11.6v.1",
};

export type IconName = keyof typeof paths;

/** Decoration only: the text beside it, or its button's label, carries the meaning. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
