package guest

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
)

// Debian's BusyBox runs its own applets from its shell, so the image needs no link to each.
const busyBoxConfig = `{
	"os": "linux", "architecture": "amd64", "rootfs": {"type": "layers", "diff_ids": ["sha256:%x"]},
	"config": {"Entrypoint": ["/busybox", "sh", "-c"], "Cmd": ["trap 'exit 0' TERM; sleep 365d & wait"]}
}`

// writeBusyBox writes the image BusyBox, in the format of `docker save`.
func writeBusyBox(program, archive string) error {
	content, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	layer, err := tarOf(map[string][]byte{"busybox": content})
	if err != nil {
		return err
	}
	image, err := tarOf(map[string][]byte{
		"manifest.json": fmt.Appendf(nil, `[{"RepoTags": [%q], "Config": "config.json", "Layers": ["layer.tar"]}]`, BusyBox),
		"config.json":   fmt.Appendf(nil, busyBoxConfig, sha256.Sum256(layer)),
		"layer.tar":     layer,
	})
	if err != nil {
		return err
	}
	return os.WriteFile(archive, image, 0o600)
}

func tarOf(files map[string][]byte) ([]byte, error) {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for name, content := range files {
		if err := w.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(content))}); err != nil {
			return nil, err
		}
		if _, err := w.Write(content); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}
