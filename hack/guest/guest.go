// Package guest gives a control plane a real node: Linux, containerd, runc and a kubelet in an emulated machine. The
// machine needs no privilege on the host, and can reach nothing but the API server. It is not part of Allotment's API.
//
// Start reading at Start in guest.go. disk.go builds the machine's disk, and files/init is what the machine runs when
// it boots.
package guest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// The scripts and configuration in files/ repeat these values, so change them together.
const (
	// Name is the node's name.
	Name = "guest"
	// APIServer is where pods reach the API server, on port 443. It is the address of the Service "kubernetes".
	APIServer = "10.0.0.1"
	// APIServerName is the only name in the API server's certificate, so a pod must use it as the TLS server name.
	APIServerName = "localhost"
	// BusyBox is an image that the node always has. Without a command it idles until it is told to stop.
	BusyBox = "busybox:guest"

	network     = "10.0.0.0/24"
	nodeAddress = "10.0.0.15"
)

// Controllers are those that kube-controller-manager must run for a kubelet to start pods.
var Controllers = []string{"root-ca-certificate-publisher-controller"}

// Node is a running machine, and a scheduler for it.
type Node struct {
	plane              *controlplane.Plane
	dir                string
	kubelet            *kubelet
	scheduler, machine *controlplane.Process
}

// Start boots a node that has the images in the archives, and waits until it is Ready. The context bounds the start
// only: the node runs until Stop is called or this process ends. Its files are removed when the plane stops.
func Start(ctx context.Context, plane *controlplane.Plane, archives ...string) (*Node, error) {
	if err := Check(plane.Bin); err != nil {
		return nil, err
	}
	n := &Node{plane: plane, dir: filepath.Join(plane.Dir, Name)}
	makeDisk := func(ctx context.Context) error { return n.makeDisk(ctx, archives) }
	for _, step := range []func(context.Context) error{n.authorizeKubelet, makeDisk, n.boot, n.awaitReady} {
		if err := step(ctx); err != nil {
			n.Stop()
			return nil, err
		}
	}
	return n, nil
}

// Stop cuts the machine's power.
func (n *Node) Stop() {
	n.machine.Kill()
	n.scheduler.Kill()
}

// Console returns all that the kernel, containerd and the kubelet have printed.
func (n *Node) Console() string { return n.machine.Log() }

const kubeletUser = "system:node:" + Name

// authorizeKubelet gives the kubelet its rights through RBAC, since the plane has no Node authorizer.
func (n *Node) authorizeKubelet(ctx context.Context) (err error) {
	if n.kubelet, err = newKubelet(n.plane); err != nil {
		return err
	}
	return n.plane.Client.Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: kubeletUser},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "system:node"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: kubeletUser}},
	})
}

// The second line is for speed. Without tsc=reliable, the kernel distrusts the emulated CPU's counter and asks a device
// for the time, which makes everything several times slower. With norandmaps, code stays at fixed addresses, so the
// emulator translates it only once.
const kernelArguments = "root=/dev/nvme0n1 rw init=/etc/node/init console=ttyS0 quiet panic=-1 " +
	"tsc=reliable norandmaps mitigations=off init_on_alloc=0"

func (n *Node) boot(context.Context) (err error) {
	scheduler := exec.Command(filepath.Join(n.plane.Bin, "kube-scheduler"), "--kubeconfig="+n.plane.Kubeconfig, "--leader-elect=false", "--secure-port=0")
	if n.scheduler, err = controlplane.StartProcess(scheduler, filepath.Join(n.dir, "scheduler.log")); err != nil {
		return err
	}
	// restrict=on drops all traffic but the two forwards: from the guest to the API server, and from the host to the
	// kubelet. QEMU needs a program to relay each connection of the first.
	forwards := fmt.Sprintf("guestfwd=tcp:%s:443-cmd:./busybox nc %s,hostfwd=tcp:%s-%s:10250",
		APIServer, strings.Replace(strings.TrimPrefix(n.plane.Config.Host, "https://"), ":", " ", 1), n.kubelet.address, nodeAddress)
	machine := exec.Command(emulator,
		// With a thread for each processor, the guest can lock up for good as runc starts a container.
		"-accel", "tcg,thread=single", "-smp", "2", "-m", "3072", "-nodefaults", "-display", "none", "-serial", "stdio", "-no-reboot",
		"-kernel", "kernel", "-append", kernelArguments,
		// Debian's cloud kernel has the driver for NVMe built in, so it needs no initial RAM disk.
		"-drive", "id=disk,file=disk,format=raw,if=none,cache=unsafe", "-device", "nvme,drive=disk,serial=disk",
		"-netdev", "user,id=net,restrict=on,ipv6=off,net="+network+","+forwards, "-device", "virtio-net-pci,netdev=net,romfile=",
	)
	machine.Dir = n.dir
	machine.Env = []string{"PATH=" + os.Getenv("PATH")}
	n.machine, err = controlplane.StartProcess(machine, filepath.Join(n.dir, "console.log"))
	return err
}

// awaitReady waits until the node can run pods. It does not use Process.Await, whose two minutes are too short on a
// busy machine.
func (n *Node) awaitReady(ctx context.Context) error {
	for {
		err := n.untaintIfReady(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-time.After(time.Second):
			continue
		case <-n.machine.Exited():
			err = errors.New("the machine has stopped")
		case <-ctx.Done():
		}
		return fmt.Errorf("waiting for the node: %w\n%s", err, controlplane.Tail(n.Console(), 60))
	}
}

// untaintIfReady removes the not-ready taint once the node is Ready. The plane runs no controller that would do that.
func (n *Node) untaintIfReady(ctx context.Context) error {
	var node corev1.Node
	if err := n.plane.Client.Get(ctx, client.ObjectKey{Name: Name}, &node); err != nil {
		return err
	}
	for _, c := range node.Status.Conditions {
		if c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue {
			node.Spec.Taints = nil
			return n.plane.Client.Update(ctx, &node)
		}
	}
	return errors.New("it is not Ready")
}
