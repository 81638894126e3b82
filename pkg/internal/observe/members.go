package observe

import (
	"context"
	"errors"
	"maps"
	"sync"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

func (v *View) memberTable() table[*v1alpha1.MemberCluster] {
	members := v.world.Members
	return table[*v1alpha1.MemberCluster]{
		read: func(obj *v1alpha1.MemberCluster) func() {
			return func() {
				old, now := members[obj.Name], plan.NewMember(obj)
				same := old != nil && old.UID == obj.UID
				if same {
					now.Cluster, now.Problem = old.Cluster, old.Problem
				}
				members[obj.Name] = now
				v.emit(Change{What: MemberChanged, Name: obj.Name})
				if !same || old.Generation != obj.Generation || !maps.Equal(old.Labels, obj.Labels) {
					v.allChanged()
				}
			}
		},
		remove: func(k key) {
			delete(members, k.Name)
			v.emit(Change{What: MemberChanged, Name: k.Name})
			v.allChanged()
		},
		index: byName(members, func(m *plan.Member) string { return m.ResourceVersion }),
	}
}

// Join reads a member in full and returns its site, which stays current until
// ctx ends. The world knows nothing of it before SetOnline.
func (v *View) Join(ctx context.Context, member, hub string, client *kube.Client) (*Site, error) {
	site := v.newSite(client, plan.NewCluster(member, hub))
	if err := site.load(ctx); err != nil {
		return nil, err
	}
	go site.run(ctx)
	if err := site.loadKinds(ctx, &sync.WaitGroup{}); err != nil && !errors.Is(err, kube.ErrNotServed) && !errors.Is(err, errSlow) {
		return nil, err
	}
	return site, nil
}

// SetOnline lets planning use a member's site.
func (v *View) SetOnline(m *v1alpha1.MemberCluster, site *Site) {
	v.setMember(m, func(now *plan.Member) { now.Cluster = site.Cluster })
}

// SetOffline forgets what was known of a member, and records why.
func (v *View) SetOffline(m *v1alpha1.MemberCluster, why plan.Problem) {
	v.setMember(m, func(now *plan.Member) { now.Problem = why })
}

func (v *View) setMember(m *v1alpha1.MemberCluster, set func(*plan.Member)) {
	v.lock.Lock()
	defer v.lock.Unlock()
	old := v.world.Members[m.Name]
	if old == nil || old.UID != m.UID {
		return
	}
	now := plan.NewMember(old.MemberCluster)
	now.Problem = plan.Problem{}
	set(now)
	if !old.Cluster.Offline || !now.Cluster.Offline || old.Problem != now.Problem {
		v.world.Members[m.Name] = now
		v.allChanged()
	}
}

// WroteMember takes in the reply to a write, ahead of the watch.
func (v *View) WroteMember(m *v1alpha1.MemberCluster) { v.members.offer(m) }
