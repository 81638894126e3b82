package search

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/internal/decide/occurrence"
)

// Result is what a search has found, and what it could not read.
type Result struct {
	// Namespace is set if only that one was searched.
	Namespace string    `json:"namespace,omitempty"`
	Searched  []Cluster `json:"searched"`
	Found     []Finding `json:"found"`
	Unread    []Gap     `json:"unread"`
	Notes     []string  `json:"notes,omitempty"`
}

// Cluster is a cluster that was reached.
type Cluster struct {
	// Name is that of a context, or CONTEXT/MEMBER.
	Name string `json:"name"`
	// Aliases are the other contexts and members that lead to it.
	Aliases []string `json:"aliases,omitempty"`
	Objects int      `json:"objects"`
}

// Place is one key of an object. In a Gap, an empty field stands for all.
type Place struct {
	Cluster   string `json:"cluster"`
	Namespace string `json:"namespace,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Name      string `json:"name,omitempty"`
	// Field is a map or a list, such as "data" or "containers[app].env". Key is the name or the index in it.
	Field string `json:"field,omitempty"`
	Key   string `json:"key,omitempty"`
}

// Finding is a place that has the value.
type Finding struct {
	Place
	Form occurrence.Form `json:"form"`
	// Pods are the running pods that read it.
	Pods []Reader `json:"pods"`
	Note string   `json:"note,omitempty"`
	uid  types.UID
}

// Reader is a pod that has not finished.
type Reader struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Owner is the kind and the name of its workload, if it has one.
	Owner string `json:"owner,omitempty"`
}

// Gap is a place that could not be read.
type Gap struct {
	Place
	Message string `json:"message"`
	// Forbidden says that a right is missing, so that trying again will not help.
	Forbidden bool `json:"forbidden,omitempty"`
}

// Nowhere says that every place was read, and that none has the value.
func (r *Result) Nowhere() bool { return len(r.Found)+len(r.Unread) == 0 }

func (p Place) compare(other Place) int {
	return cmp.Or(
		cmp.Compare(p.Namespace, other.Namespace), cmp.Compare(p.Kind, other.Kind), cmp.Compare(p.Name, other.Name),
		cmp.Compare(p.Field, other.Field), cmp.Compare(p.Key, other.Key),
	)
}

func (r *Result) add(s *scan) {
	searched := Cluster{Name: s.name(), Objects: int(s.objects.Load())}
	for _, l := range s.logins[1:] {
		searched.Aliases = append(searched.Aliases, l.name)
	}
	r.Searched = append(r.Searched, searched)
	r.Notes = append(r.Notes, s.notes...)

	slices.SortFunc(s.gaps, func(a, b Gap) int { return a.compare(b.Place) })
	r.Unread = append(r.Unread, slices.Compact(s.gaps)...)

	// Logins that may read no namespace count as clusters of their own, and can have seen the same object.
	reported := map[types.UID]bool{}
	for _, f := range r.Found {
		reported[f.uid] = true
	}
	var found []Finding
	for _, h := range s.holders {
		if !reported[h.uid] {
			found = append(found, h.findings...)
		}
	}
	slices.SortFunc(found, func(a, b Finding) int { return a.compare(b.Place) })
	for _, f := range found {
		slices.SortFunc(f.Pods, func(a, b Reader) int {
			return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
		})
		f.Pods = slices.Compact(f.Pods)
		r.Found = append(r.Found, f)
	}
}

// mask takes the value out of every text that has come from a cluster, the kubeconfig or the user.
func (r *Result) mask(value *occurrence.Value) {
	mask := func(texts ...*string) {
		for _, text := range texts {
			*text = value.Mask(*text)
		}
	}
	maskAll := func(texts []string) {
		for i := range texts {
			mask(&texts[i])
		}
	}
	maskPlace := func(p *Place) { mask(&p.Cluster, &p.Namespace, &p.Name, &p.Field, &p.Key) }
	mask(&r.Namespace)
	maskAll(r.Notes)
	for i := range r.Searched {
		mask(&r.Searched[i].Name)
		maskAll(r.Searched[i].Aliases)
	}
	for i := range r.Found {
		f := &r.Found[i]
		maskPlace(&f.Place)
		for j := range f.Pods {
			mask(&f.Pods[j].Namespace, &f.Pods[j].Name, &f.Pods[j].Owner)
		}
	}
	for i := range r.Unread {
		maskPlace(&r.Unread[i].Place)
		mask(&r.Unread[i].Message)
	}
}
