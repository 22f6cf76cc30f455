// Package diskspace tells how full a file system is.
package diskspace
