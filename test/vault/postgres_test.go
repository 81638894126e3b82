package vault_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

const (
	nobody        = 65534
	adminPassword = "for-this-test-only"
)

// A database is a PostgreSQL of the test's own.
type database struct {
	t            *testing.T
	bin, address string
}

func startPostgres(t *testing.T) *database {
	t.Helper()
	db := &database{t: t, bin: need(t, postgresBin), address: freeAddress(t)}
	dir, remove, err := controlplane.TempDir()
	must(t, err)
	t.Cleanup(remove)
	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(adminPassword), 0o600))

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
		must(t, os.Chown(dir, nobody, nobody))
		must(t, os.Chown(filepath.Join(dir, "password"), nobody, nobody))
	}
	out, err := command(db.program("initdb"),
		"--pgdata=data", "--username=postgres", "--pwfile=password", "--auth=md5", "--no-sync", "--no-locale").CombinedOutput()
	if err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	host, port, _ := net.SplitHostPort(db.address)
	process, err := controlplane.StartProcess(
		command(db.program("postgres"), "-D", "data", "-h", host, "-p", port, "-k", "", "-F", "-c", "shared_buffers=8MB"), filepath.Join(dir, "postgres.log"))
	must(t, err)
	t.Cleanup(func() {
		// Unlike a kill, this frees its shared memory.
		process.Signal(syscall.SIGQUIT)
		process.Wait()
	})
	must(t, process.Await(t.Context(), func(context.Context) error { return db.run("postgres", adminPassword, "SELECT 1") }))
	return db
}

func (db *database) program(name string) string { return filepath.Join(db.bin, name) }

func (db *database) run(user, password, statement string) error {
	cmd := exec.Command(db.program("psql"), "-X", "-w", "-c", statement, "postgresql://"+db.address+"/postgres")
	cmd.Env = []string{"PGUSER=" + user, "PGPASSWORD=" + password}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

func (db *database) logIn(secret *corev1.Secret) error {
	return db.run(string(secret.Data["username"]), string(secret.Data["password"]), "SELECT 1")
}

func (db *database) assertAccepts(secret *corev1.Secret) {
	db.t.Helper()
	if err := db.logIn(secret); err != nil {
		db.t.Fatalf("PostgreSQL refuses the credential of %s/%s: %v", secret.Namespace, secret.Name, err)
	}
}

// mountDatabase puts a new PostgreSQL behind database/.
func (s *server) mountDatabase() *database {
	s.t.Helper()
	db := startPostgres(s.t)
	s.write("sys/mounts/database", fields{"type": "database"})
	s.write("database/config/main", fields{
		"plugin_name": "postgresql-database-plugin", "allowed_roles": "*", "username": "postgres", "password": adminPassword,
		"connection_url": "postgresql://{{username}}:{{password}}@" + db.address + "/postgres?sslmode=disable",
	})
	return db
}

// role makes a database role, and returns its path.
func (s *server) role(name, ttl, maxTTL string) string {
	s.t.Helper()
	s.write("database/roles/"+name, fields{
		"db_name": "main", "default_ttl": ttl, "max_ttl": maxTTL,
		"creation_statements": `CREATE ROLE "{{name}}" LOGIN PASSWORD '{{password}}' VALID UNTIL '{{expiration}}'`,
	})
	return "database/creds/" + name
}

func (s *server) leases(path string) []string {
	s.t.Helper()
	return s.list("sys/leases/lookup/" + path)
}
