// Code generated from the Go types by `make types`. DO NOT EDIT.

export type Operations = {}
