// Package guards runs the reconciler and the continuity lint on JSON documents, for the command
// line, HTTP and MCP alike. Decoding is strict: a misspelt key would otherwise pass in silence.
// Every error from this package means that the input could not be read.
package guards
