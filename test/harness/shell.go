package harness

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var quotedCommand = regexp.MustCompile("`((?:allotment|kubectl) [^`]+)`")

// QuotedCommand returns the first allotment or kubectl command that a message has in backquotes. It ends the test if there is none.
func (c *Cluster) QuotedCommand(message string) string {
	c.T.Helper()
	found := quotedCommand.FindStringSubmatch(message)
	if found == nil {
		c.T.Fatalf("want a command in:\n%s", message)
	}
	return found[1]
}

// Shell runs a script as the cluster's user would type it, with allotment and kubectl on the PATH.
func (c *Cluster) Shell(script string) Result {
	c.T.Helper()
	bin := c.T.TempDir()
	c.Must(os.Symlink(Binary(c.T), filepath.Join(bin, "allotment")))
	path := strings.Join([]string{bin, c.Plane.Bin, os.Getenv("PATH")}, string(filepath.ListSeparator))
	result := Run(c.T, append(c.Env(), "PATH="+path), "", "bash", "-e", "-o", "pipefail", "-c", script)
	checkOutput(c.T, result.command, result.Stdout+result.Stderr)
	return result
}
