package controlplane

import (
	"context"
	"os"
)

// Snapshot is a backup of etcd. It can be restored more than once, and is removed when the plane stops.
type Snapshot struct{ dir string }

// SnapshotEtcd backs etcd up. It copies the data directory, which needs no
// etcdctl, so etcd is down for a moment. The API server and its watches go on.
func (p *Plane) SnapshotEtcd(ctx context.Context) (Snapshot, error) {
	dir, err := os.MkdirTemp(p.Dir, "snapshot-")
	if err != nil {
		return Snapshot{}, err
	}
	p.KillEtcd()
	if err := os.CopyFS(dir, os.DirFS(p.path("etcd"))); err != nil {
		return Snapshot{}, err
	}
	if err := p.StartEtcd(ctx); err != nil {
		return Snapshot{}, err
	}
	return Snapshot{dir: dir}, p.apiServer.Await(ctx, answers(p.http, p.Config.Host+"/readyz"))
}

// RestoreEtcd takes the cluster back to a snapshot, resourceVersions included, as a restore without --bump-revision
// does. It restarts all three programs.
//
// A client that connects directly is refused meanwhile, and may take that as a hint to list again. A load balancer
// gives no such hint. To imitate a load balancer, hold the client's requests at a proxy until RestoreEtcd returns.
func (p *Plane) RestoreEtcd(ctx context.Context, snapshot Snapshot) error {
	p.manager.Kill()
	p.KillAPIServer()
	p.KillEtcd()
	if err := os.RemoveAll(p.path("etcd")); err != nil {
		return err
	}
	if err := os.CopyFS(p.path("etcd"), os.DirFS(snapshot.dir)); err != nil {
		return err
	}
	if err := p.StartEtcd(ctx); err != nil {
		return err
	}
	if err := p.StartAPIServer(ctx); err != nil {
		return err
	}
	return p.startManager(ctx)
}
