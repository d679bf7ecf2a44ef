//go:build unix

package cli

import (
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/fabula-engine/fabula/internal/bench/benchtest"
)

// A privatePostgres is a server that one test may crash.
type privatePostgres struct {
	t              *testing.T
	url            string
	bin, dir, port string
	owner          *syscall.Credential
}

func newPrivatePostgres(t *testing.T) *privatePostgres {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is sound
	if path, err := exec.LookPath("initdb"); err == nil {
		found = append(found, path)
	}
	if len(found) == 0 || os.Getenv("FABULA_TEST_POSTGRES") == "" {
		t.Skip("install PostgreSQL and set FABULA_TEST_POSTGRES to test a restart")
	}
	dir, err := os.MkdirTemp("", "fabula-pg") // unlike t.TempDir, open to another user and short enough for a socket
	benchtest.Check(t, err)
	t.Cleanup(func() { benchtest.Check(t, os.RemoveAll(dir)) })
	s := &privatePostgres{t: t, bin: filepath.Dir(found[len(found)-1]), dir: dir}
	if os.Getuid() == 0 { // PostgreSQL will not run as root
		account, err := user.Lookup("postgres")
		benchtest.Check(t, err)
		uid, _ := strconv.Atoi(account.Uid) // on Unix they are numbers
		gid, _ := strconv.Atoi(account.Gid)
		s.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		benchtest.Check(t, os.Chown(dir, uid, gid))
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	benchtest.Check(t, err)
	s.url = "postgres://postgres@" + listener.Addr().String() + "/postgres?sslmode=disable"
	_, s.port, _ = net.SplitHostPort(listener.Addr().String())
	s.run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync")
	benchtest.Check(t, listener.Close())
	s.start()
	t.Cleanup(s.crash)
	return s
}

func (s *privatePostgres) start() {
	s.run("pg_ctl", "start", "-w", "-l", "log", "-o", "-h 127.0.0.1 -p "+s.port+" -k "+s.dir+" -c fsync=off")
}

func (s *privatePostgres) crash() { s.run("pg_ctl", "stop", "-m", "immediate") }

func (s *privatePostgres) run(program string, args ...string) {
	process := exec.Command(filepath.Join(s.bin, program), append(args, "-D", "data")...)
	process.Dir, process.SysProcAttr = s.dir, &syscall.SysProcAttr{Credential: s.owner}
	if output, err := process.CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", program, err, output)
	}
}
