package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// A scene is a heading and the commands under it.
type scene struct {
	title    string
	commands []command
}

// A command must succeed and, if want is set, print exactly that.
type command struct {
	line, want string
}

// shell runs commands as a user would type them, at the top of the checkout.
type shell struct {
	root, bin, kubeconfig, cache string
	// certificates is the folder that the commands know as $CERTS.
	certificates string
}

func newShell(plane *controlplane.Plane, allotment string) (*shell, error) {
	root, err := controlplane.Root()
	if err != nil {
		return nil, err
	}
	if allotment, err = filepath.Abs(allotment); err != nil {
		return nil, err
	}
	sh := &shell{root: root, bin: filepath.Join(plane.Dir, "bin"), kubeconfig: plane.Kubeconfig, cache: filepath.Join(plane.Dir, "cache")}
	sh.certificates = filepath.Join(plane.Dir, "demo-certificates")
	if err := os.Mkdir(sh.bin, 0o750); err != nil {
		return nil, err
	}
	programs := map[string]string{"allotment": allotment, "kubectl-allotment": allotment, "kubectl": filepath.Join(plane.Bin, "kubectl")}
	for name, path := range programs {
		if err := os.Symlink(path, filepath.Join(sh.bin, name)); err != nil {
			return nil, err
		}
	}
	return sh, nil
}

func (sh *shell) runScenes(ctx context.Context, scenes []scene) error {
	for i, scene := range scenes {
		fmt.Printf("\n%s\n", bold(fmt.Sprintf("%d. %s", i+1, scene.title)))
		for _, command := range scene.commands {
			fmt.Printf("\n   $ %s\n", command.line)
			output, err := sh.runUntilWanted(ctx, command)
			if err != nil {
				return err
			}
			for line := range strings.Lines(output) {
				fmt.Println("  ", strings.TrimRight(line, "\n"))
			}
		}
	}
	return nil
}

// runUntilWanted repeats a command until it prints the wanted output, since the controller may still be at work. A
// command with no wanted output runs once.
func (sh *shell) runUntilWanted(ctx context.Context, c command) (string, error) {
	deadline := time.Now().Add(time.Minute)
	for {
		output, err := sh.output(ctx, c.line)
		switch {
		case c.want == "" || ctx.Err() != nil:
			return output, err
		case err == nil && output == c.want:
			return output, nil
		case time.Now().After(deadline):
			return "", fmt.Errorf("%s printed:\n%s\nwant:\n%s", c.line, output, c.want)
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func (sh *shell) output(ctx context.Context, line string) (string, error) {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", line)
	cmd.Dir = sh.root
	cmd.Env = append(os.Environ(), "KUBECONFIG="+sh.kubeconfig, "KUBECACHEDIR="+sh.cache, "CERTS="+sh.certificates, "PATH="+sh.bin+":"+os.Getenv("PATH"))
	cmd.WaitDelay = time.Second
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", line, err, out)
	}
	return strings.TrimRight(string(out), "\n"), err
}

func bold(text string) string {
	if os.Getenv("NO_COLOR") != "" || !term.IsTerminal(int(os.Stdout.Fd())) {
		return text
	}
	return "\x1b[1m" + text + "\x1b[0m"
}
