package vaults

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

const (
	nobody        = 65534
	adminPassword = "for-this-test-only"
)

// Database is a PostgreSQL server that belongs to one test.
type Database struct {
	t            *testing.T
	bin, address string
}

// StartPostgres starts a server that ends with the test.
func StartPostgres(t *testing.T) *Database {
	t.Helper()
	db := &Database{t: t, bin: requireDir(t, postgresBin), address: freeAddress(t)}
	dir, remove, err := controlplane.TempDir()
	harness.Must(t, err)
	t.Cleanup(remove)
	harness.Must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(adminPassword), 0o600))

	command := func(program string, args ...string) *exec.Cmd {
		cmd := exec.Command(program, args...)
		if os.Geteuid() == 0 {
			// PostgreSQL refuses to run as root.
			id := fmt.Sprint(nobody)
			cmd = exec.Command("setpriv", append([]string{"--reuid", id, "--regid", id, "--clear-groups"}, cmd.Args...)...)
		}
		cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "TZ=UTC0"}
		return cmd
	}
	if os.Geteuid() == 0 {
		harness.Must(t, os.Chown(dir, nobody, nobody))
		harness.Must(t, os.Chown(filepath.Join(dir, "password"), nobody, nobody))
	}
	out, err := command(db.program("initdb"),
		"--pgdata=data", "--username=postgres", "--pwfile=password", "--auth=md5", "--no-sync", "--no-locale").CombinedOutput()
	if err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	host, port, _ := net.SplitHostPort(db.address)
	process, err := controlplane.StartProcess(
		command(db.program("postgres"), "-D", "data", "-h", host, "-p", port, "-k", "", "-F", "-c", "shared_buffers=8MB"), filepath.Join(dir, "postgres.log"))
	harness.Must(t, err)
	t.Cleanup(func() {
		// Unlike SIGKILL, SIGQUIT lets PostgreSQL free its shared memory.
		process.Signal(syscall.SIGQUIT)
		process.Wait()
	})
	harness.Must(t, process.Await(t.Context(), func(context.Context) error {
		_, err := db.Users()
		return err
	}))
	return db
}

func (db *Database) program(name string) string { return filepath.Join(db.bin, name) }

func (db *Database) run(user, password, statement string) (string, error) {
	cmd := exec.Command(db.program("psql"), "-X", "-w", "-A", "-t", "-c", statement, "postgresql://"+db.address+"/postgres")
	cmd.Env = []string{"PGUSER=" + user, "PGPASSWORD=" + password}
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return string(out), nil
}

// ShellSetup returns the shell commands after which `psql` reaches the server as its administrator.
func (db *Database) ShellSetup() string {
	host, port, _ := net.SplitHostPort(db.address)
	return fmt.Sprintf("export PATH=$PATH:'%s' PGHOST=%s PGPORT=%s PGUSER=postgres PGPASSWORD=%s\n", db.bin, host, port, adminPassword)
}

// Exec runs a statement as the administrator.
func (db *Database) Exec(statement string) (string, error) {
	return db.run("postgres", adminPassword, statement)
}

// Users returns the names that may log in.
func (db *Database) Users() ([]string, error) {
	names, err := db.Exec("SELECT usename FROM pg_user")
	return strings.Fields(names), err
}

// LogIn tries the credential in a Secret.
func (db *Database) LogIn(secret *corev1.Secret) error {
	_, err := db.run(string(secret.Data["username"]), string(secret.Data["password"]), "SELECT 1")
	return err
}

// AssertAccepts ends the test unless the credential in a Secret works.
func (db *Database) AssertAccepts(secret *corev1.Secret) {
	db.t.Helper()
	if err := db.LogIn(secret); err != nil {
		db.t.Fatalf("PostgreSQL refuses the credential of %s/%s: %v", secret.Namespace, secret.Name, err)
	}
}

// MountDatabase starts a PostgreSQL server, and mounts Vault's database engine for it at database/.
func (s *Server) MountDatabase() *Database {
	s.t.Helper()
	db := StartPostgres(s.t)
	s.Write("sys/mounts/database", Fields{"type": "database"})
	s.Write("database/config/main", Fields{
		"plugin_name": "postgresql-database-plugin", "allowed_roles": "*", "username": "postgres", "password": adminPassword,
		"connection_url": "postgresql://{{username}}:{{password}}@" + db.address + "/postgres?sslmode=disable",
	})
	return db
}

// Role makes a database role, and returns its path.
func (s *Server) Role(name, ttl, maxTTL string) string {
	s.t.Helper()
	s.Write("database/roles/"+name, Fields{
		"db_name": "main", "default_ttl": ttl, "max_ttl": maxTTL,
		"creation_statements": `CREATE ROLE "{{name}}" LOGIN PASSWORD '{{password}}' VALID UNTIL '{{expiration}}'`,
	})
	return "database/creds/" + name
}

// Leases returns the live leases of a path.
func (s *Server) Leases(path string) []string {
	s.t.Helper()
	return s.List("sys/leases/lookup/" + path)
}
