// Package atomicfile replaces a file whole or not at all, whatever kills the process or fills the disk.
// The libraries for this either leave out Windows or would replace a link or a pipe.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrFolder is the error for a path that names a folder.
var ErrFolder = errors.New("it is a folder: name a file")

// Beside names a hidden neighbour of a path, from which a rename is atomic.
func Beside(path string) string { return filepath.Join(filepath.Dir(path), ".fabula-"+rand.Text()) }

// Replace makes the folders that a path needs, follows a link, and keeps the old file's mode. The
// writer is buffered and keeps its first error, so write need check only its last call.
func Replace(path string, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	info, err := os.Stat(path)
	if _, name := filepath.Split(path); name == "" || err == nil && info.IsDir() {
		return ErrFolder
	}
	if err == nil {
		if !info.Mode().IsRegular() { // a pipe or a terminal is written to, never replaced
			return writeFile(path, os.O_WRONLY, 0, write)
		}
		mode = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := Beside(path)
	defer os.Remove(draft)
	if err := writeFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, write); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func writeFile(path string, flags int, mode fs.FileMode, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, mode)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	if err = write(buffer); err == nil {
		err = buffer.Flush()
	}
	if err == nil && flags&os.O_CREATE != 0 {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}
