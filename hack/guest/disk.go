package guest

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

//go:embed files
var files embed.FS

// makeDisk leaves the files disk, kernel and busybox in the node's folder.
func (n *Node) makeDisk(ctx context.Context, archives []string) error {
	root := filepath.Join(n.dir, "root")
	defer os.RemoveAll(root)
	for _, dir := range []string{"dev", "etc/node", "images", "proc", "run", "sys", "tmp", "var/log"} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o750); err != nil {
			return err
		}
	}
	if err := unpackDebian(ctx, n.dir, root); err != nil {
		return err
	}
	if err := errors.Join(n.prepareKernel(ctx, root), n.configure(root), n.addPrograms(ctx, root, archives)); err != nil {
		return err
	}
	_, err := run(ctx, n.dir, mke2fs(), "-q", "-t", "ext4", "-d", root, "disk", "3G")
	return err
}

// prepareKernel puts the kernel where the emulator finds it, and indexes its modules as installing the package would.
func (n *Node) prepareKernel(ctx context.Context, root string) error {
	kernels, _ := fs.Glob(os.DirFS(root), "boot/vmlinuz-*")
	if len(kernels) != 1 {
		return fmt.Errorf("want one kernel in Debian's package, got %v", kernels)
	}
	if err := errors.Join(os.Rename(filepath.Join(root, kernels[0]), filepath.Join(n.dir, "kernel")), os.Link(filepath.Join(root, "bin/busybox"), filepath.Join(n.dir, "busybox"))); err != nil {
		return err
	}
	_, err := run(ctx, n.dir, "./busybox", "depmod", "-b", root, strings.TrimPrefix(kernels[0], "boot/vmlinuz-"))
	return err
}

func (n *Node) configure(root string) error {
	login, err := n.plane.User(kubeletUser, "system:nodes")
	if err != nil {
		return err
	}
	login.Host = "https://" + APIServer
	kubeconfig, err := kubeconfigFor(login)
	if err != nil {
		return err
	}
	fixed, err := fs.Sub(files, "files")
	if err != nil {
		return err
	}
	errs := []error{os.CopyFS(filepath.Join(root, "etc/node"), fixed), os.Chmod(filepath.Join(root, "etc/node/init"), 0o500)} //nolint:gosec // The kernel must run it.
	for path, content := range map[string][]byte{
		"etc/node/kubeconfig": kubeconfig, "etc/node/ca.crt": login.CAData, "etc/node/kubelet.crt": n.kubelet.cert, "etc/node/kubelet.key": n.kubelet.key,
		// The kubelet and containerd refuse to work without these.
		"etc/hosts": nil, "etc/resolv.conf": nil, "etc/passwd": []byte("root:x:0:0:::\n"), "etc/machine-id": []byte(strings.Repeat("a", 32)),
	} {
		errs = append(errs, os.WriteFile(filepath.Join(root, path), content, 0o600))
	}
	return errors.Join(errs...)
}

func (n *Node) addPrograms(ctx context.Context, root string, archives []string) error {
	if _, err := run(ctx, "", "cp", filepath.Join(n.plane.Bin, "kubelet"), filepath.Join(root, "usr/bin")); err != nil {
		return err
	}
	for i, archive := range archives {
		if _, err := run(ctx, "", "cp", archive, filepath.Join(root, "images", fmt.Sprint(i, ".tar"))); err != nil {
			return err
		}
	}
	return writeBusyBox(filepath.Join(root, "bin/busybox"), filepath.Join(root, "images/busybox.tar"))
}

// kubeconfigFor renders a kubeconfig for use inside the guest. It sets the TLS server name, since the API server's
// certificate does not have the address by which the guest reaches it.
func kubeconfigFor(login *rest.Config) ([]byte, error) {
	text, err := controlplane.Kubeconfig(login)
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.Load(text)
	if err != nil {
		return nil, err
	}
	for _, cluster := range config.Clusters {
		cluster.TLSServerName = APIServerName
	}
	return clientcmd.Write(*config)
}
