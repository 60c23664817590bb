// Package reader defines what burn learns from a coding agent's store, and how
// it asks for it.
//
// A [Reader] finds an agent's stores. A [Scanner] splits one store into units
// and turns each into records: a [Session] with its turns, compactions, prompts
// and tool calls. No record holds conversation text. A reader may emit a record
// any number of times; the ledger keeps one per [Identity].
package reader
