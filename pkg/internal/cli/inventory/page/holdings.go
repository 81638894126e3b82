package page

import (
	"encoding/binary"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// holdings is who has what, packed for script/estate.js. Each text, namespace and set of readers stands once, and all
// else refers to it by index. So a copy costs one number, however much the tenants' holdings differ.
type holdings struct {
	Words   interned[string] `json:"words"`
	Places  interned[place]  `json:"places"`
	Grants  interned[grant]  `json:"grants"`
	Holders []holder         `json:"holders,omitempty"`

	Clusters []packedCluster `json:"clusters,omitempty"`
	Tenants  []packedTenant  `json:"tenants,omitempty"`
	Sources  []packedSource  `json:"sources,omitempty"`
}

// These are arrays and not objects, because there are thousands of each. A text is an index into Words.
type (
	// place is a namespace: cluster, name and tenant.
	place [3]int
	// grant is a reader: subject, way, binding, role, and the Tenant that the binding was made from.
	grant [5]int
	// holder is a place with one set of readers: the place, 1 if there may be more readers, and then the grants.
	holder []int
	// packedTenant is name, parent, namespace, and the message of one that is not ready.
	packedTenant [4]int
	// packedWorkload is place, kind, name, state, why, and its current, old and unknown pods.
	packedWorkload [8]int
)

type packedCluster struct {
	Name           int         `json:"name"`
	ReadersUnknown bool        `json:"readersUnknown,omitempty"`
	Readers        []wideGrant `json:"readers,omitempty"`
}

type wideGrant struct {
	Grant       int  `json:"grant"`
	IsComponent bool `json:"isComponent,omitempty"`
	// Only has the labels of the sources, unless the grant is for all in the cluster.
	Only []int `json:"only,omitempty"`
}

type packedSource struct {
	Label int `json:"label"`
	Name  int `json:"name"`
	// Facts are pairs of a heading and a text.
	Facts      [][2]string `json:"facts"`
	EarlierEnd string      `json:"earlierEnd,omitempty"`
	// Holder has the source itself, unless that IsGone.
	IsGone           bool             `json:"isGone,omitempty"`
	Holder           int              `json:"holder"`
	Copies           []alikeCopies    `json:"copies,omitempty"`
	CurrentWorkloads int              `json:"currentWorkloads"`
	WorkloadsUnknown bool             `json:"workloadsUnknown,omitempty"`
	OldWorkloads     []packedWorkload `json:"oldWorkloads,omitempty"`
}

// alikeCopies are the copies of a source that have one name and one state.
type alikeCopies struct {
	Name    int   `json:"name"`
	State   int   `json:"state"`
	Holders []int `json:"holders"`
}

type packer struct {
	holdings
	now time.Time
	// tenantOf finds the tenant of a source or a workload by its namespace, which is the same in all clusters.
	tenantOf map[string]string
	// grantOf saves wording a reader again for each copy in its namespace.
	grantOf map[readers.Reader]int
	// holderKeys has the bytes of each of Holders, since a slice cannot be a key.
	holderKeys interned[string]
}

func pack(r *inventory.Report) holdings {
	p := packer{now: r.MadeAt, tenantOf: map[string]string{}, grantOf: map[readers.Reader]int{}}
	for _, t := range r.Tenants {
		p.tenantOf[t.Namespace] = t.Name
		p.Tenants = append(p.Tenants, packedTenant{p.word(t.Name), p.word(t.Parent), p.word(t.Namespace), p.word(t.Message)})
	}
	for _, c := range r.Clusters {
		p.Clusters = append(p.Clusters, packedCluster{
			Name:           p.word(clusterName(c.ID)),
			ReadersUnknown: c.ReadersUnknown || !c.Read,
			Readers:        append(p.wideGrants(c.Readers, false), p.wideGrants(c.Components, true)...),
		})
	}
	for _, s := range r.Sources {
		p.Sources = append(p.Sources, p.source(s))
	}
	return p.holdings
}

func (p *packer) word(s string) int { return p.Words.index(legible(s)) }

func (p *packer) place(id cluster.ID, namespace, tenant string) int {
	return p.Places.index(place{p.word(clusterName(id)), p.word(namespace), p.word(tenant)})
}

func (p *packer) grant(r readers.Reader) int {
	index, ok := p.grantOf[r]
	if !ok {
		index = p.Grants.index(grant{p.word(r.String()), p.word(way(r.Can)), p.word(r.Binding), p.word(boundRole(r)), p.word(r.Tenant)})
		p.grantOf[r] = index
	}
	return index
}

func (p *packer) holder(place int, all []readers.Reader, mayBeMore bool) int {
	h := append(make(holder, 0, 2+len(all)), place, oneIf(mayBeMore))
	for _, r := range all {
		h = append(h, p.grant(r))
	}
	key := make([]byte, 0, 64)
	for _, n := range h {
		key = binary.AppendVarint(key, int64(n))
	}
	index := p.holderKeys.index(string(key))
	if index == len(p.Holders) {
		p.Holders = append(p.Holders, h)
	}
	return index
}

func (p *packer) wideGrants(all []readers.WideReader, areComponents bool) (packed []wideGrant) {
	for _, r := range all {
		g := wideGrant{Grant: p.grant(r.Reader), IsComponent: areComponents}
		for _, label := range r.Only {
			g.Only = append(g.Only, p.word(label))
		}
		packed = append(packed, g)
	}
	return packed
}

func (p *packer) source(s inventory.Source) packedSource {
	packed := packedSource{
		Label: p.word(s.Label), Name: p.word(s.Name), Facts: facts(s, p.now), EarlierEnd: earlierEnd(s, p.now),
		Holder: p.holder(p.place(cluster.Hub, s.Namespace, p.tenantOf[s.Namespace]), s.Readers, s.ReadersUnknown),
		IsGone: s.Reason == inventory.SourceGone, CurrentWorkloads: s.CurrentWorkloads, WorkloadsUnknown: s.WorkloadsUnknown,
	}
	var kinds interned[[2]int]
	for _, c := range s.Copies {
		name, state := p.word(c.Name), p.word(string(c.State))
		i := kinds.index([2]int{name, state})
		if i == len(packed.Copies) {
			packed.Copies = append(packed.Copies, alikeCopies{Name: name, State: state})
		}
		packed.Copies[i].Holders = append(packed.Copies[i].Holders, p.holder(p.place(c.Cluster, c.Namespace, c.Tenant), c.Readers, c.ReadersUnknown))
	}
	for _, w := range s.OldWorkloads {
		packed.OldWorkloads = append(packed.OldWorkloads, packedWorkload{
			p.place(w.Cluster, w.Namespace, p.tenantOf[w.Namespace]), p.word(w.Kind), p.word(w.Name), p.word(string(w.State)), p.word(w.Why),
			w.Pods.Current, w.Pods.Old, w.Pods.Unknown,
		})
	}
	return packed
}

// facts words what the details of a source begin with.
func facts(s inventory.Source, now time.Time) [][2]string {
	all := [][2]string{{"Age", s.Age(now)}}
	add := func(heading, fact string) {
		if fact != "" {
			all = append(all, [2]string{heading, legible(fact)})
		}
	}
	addMoment := func(heading string, at time.Time, remark string) {
		if !at.IsZero() {
			add(heading, moment(at)+remark)
		}
	}
	if s.MayBeOlder {
		addMoment("Last changed", s.ChangedAt, ", or earlier")
	} else {
		addMoment("Last changed", s.ChangedAt, "")
	}
	addMoment("Overdue from", s.OverdueAt, " ("+text.Relative(s.OverdueAt, now)+")")
	addMoment("Expires", s.ExpiresAt, " ("+s.Expiry(now)+")")
	add("Expiry set by", s.ExpiresBy)
	addMoment("Earlier value ends", earlierExpiry(s), " ("+text.Relative(s.EarlierExpiresAt, now)+")")
	add("Role", s.Role)
	add("Status", strings.TrimSuffix(s.Reason+": "+s.Message, ": "))
	return all
}
