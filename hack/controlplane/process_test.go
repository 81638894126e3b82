package controlplane

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestProcessDiesWithAKilledParent(t *testing.T) {
	if log := os.Getenv("PARENT_LOG"); log != "" {
		child := exec.Command("sleep", "600")
		child.ExtraFiles = []*os.File{os.Stdout}
		process, err := StartProcess(child, log)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Println("started")
		process.Wait()
		return
	}

	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), "PARENT_LOG="+filepath.Join(t.TempDir(), "log"))
	pipe, err := parent.StdoutPipe()
	if err = errors.Join(err, parent.Start()); err != nil {
		t.Fatal(err)
	}
	output := bufio.NewReader(pipe)
	line, err := output.ReadString('\n')
	if err = errors.Join(err, parent.Process.Kill()); err != nil || line != "started\n" {
		t.Fatalf("the parent printed %q: %v", line, err)
	}

	// The child holds the pipe open for as long as it lives.
	if err := pipe.(*os.File).SetReadDeadline(time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadAll(output); err != nil {
		t.Errorf("the child outlived its parent: %v", err)
	}
	_ = parent.Wait()
}
