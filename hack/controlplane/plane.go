// Package controlplane runs a real etcd, kube-apiserver and kube-controller-manager on loopback, for Allotment's tests,
// demo and benchmark. It is not part of Allotment's API.
//
// Start reading at Start in plane.go. programs.go finds the programs, and servers.go runs them.
package controlplane

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Options vary a control plane. The zero value suits tests.
type Options struct {
	// NoCRDs leaves Allotment's CRDs out.
	NoCRDs bool
	// Manifests are further YAML files to apply. They are created before the garbage collector starts, since it looks
	// for new CRDs only every 30 seconds.
	Manifests []string
	// Fsync makes etcd wait for the disk, as it does in production.
	Fsync bool
	// APIServerFlags are added to kube-apiserver's flags.
	APIServerFlags []string
	// Controllers are added to those that kube-controller-manager runs.
	Controllers []string
	// Frugal makes the programs use less CPU and answer more slowly. It suits many small planes that run side by side.
	Frugal bool
}

// Plane is a running control plane.
type Plane struct {
	// Config, Client and the file Kubeconfig act as a member of system:masters.
	Config     *rest.Config
	Client     client.WithWatch
	Kubeconfig string
	// EtcdURL is etcd's client address: plain HTTP, no authentication.
	EtcdURL string
	// Bin is the folder with the programs, kubectl among them.
	Bin string
	// Dir holds keys, logs and etcd's data. It is removed when the plane stops.
	Dir string

	options                  Options
	authority                *authority
	http                     *http.Client
	apiAddress, peerURL      string
	etcd, apiServer, manager *Process
	removeDir                func()
}

// Start returns a control plane that is ready for use. The context bounds the
// start only: the plane runs until Stop is called or this process ends.
func Start(ctx context.Context, options Options) (*Plane, error) {
	bin, err := Programs(ctx)
	if err != nil {
		return nil, err
	}
	p := &Plane{Bin: bin, options: options}
	if p.Dir, p.removeDir, err = TempDir(); err != nil {
		return nil, err
	}
	steps := []func(context.Context) error{p.prepare, p.StartEtcd, p.StartAPIServer, p.installManifests, p.startManager}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			p.Stop()
			return nil, err
		}
	}
	return p, nil
}

// Stop ends the programs and removes their files.
func (p *Plane) Stop() {
	p.manager.Kill()
	p.KillAPIServer()
	p.KillEtcd()
	p.removeDir()
}

// prepare chooses the addresses and makes the keys and the administrator's clients.
func (p *Plane) prepare(context.Context) (err error) {
	for _, address := range []*string{&p.apiAddress, &p.EtcdURL, &p.peerURL} {
		if *address, err = FreeAddress(); err != nil {
			return err
		}
	}
	p.EtcdURL = "http://" + p.EtcdURL
	p.peerURL = "http://" + p.peerURL
	if p.authority, err = newAuthority(); err != nil {
		return err
	}
	if p.Config, err = p.User("admin", "system:masters"); err != nil {
		return err
	}
	if p.http, err = rest.HTTPClientFor(p.Config); err != nil {
		return err
	}
	if p.Client, err = NewClient(p.Config); err != nil {
		return err
	}
	p.Kubeconfig, err = p.WriteKubeconfig(p.Config)
	return errors.Join(err, p.writeServerKeys())
}

func (p *Plane) path(name string) string { return filepath.Join(p.Dir, name) }
