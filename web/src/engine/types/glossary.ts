// Code generated from the Go types by `make types`. DO NOT EDIT.

export interface Operations {
  "glossary": { options: Options; result: Meaning };
}

/** Meaning is a word and what it means. */
export interface Meaning {
  column: number;
  endColumn: number;
  title: string;
  text: string;
}

/** Options is a place in a file. */
export interface Options {
  file?: string;
  line?: number;
  column?: number;
}
