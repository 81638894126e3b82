package simulate

import (
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
)

// Result is what would follow from a change. It is the answer of `allotment plan`, and the preview of `adopt` and
// `share`.
type Result struct {
	Summary string `json:"summary"`
	// Prune says that what is missing from the files was looked for.
	Prune bool `json:"prune,omitempty"`
	// Applied are the objects that the files themselves create, change or, by their absence, delete.
	Applied []Applied `json:"applied"`
	// Changes are the writes that follow. The writes that take something away come first.
	Changes  []PlannedWrite `json:"changes"`
	Restarts []Restart      `json:"restarts,omitempty"`
	// Budgets are the budgets whose amounts would change.
	Budgets []Budget `json:"budgets,omitempty"`
	// Problems are the conflicts and holds that would be new.
	Problems       []Problem       `json:"problems,omitempty"`
	ServerWarnings []ServerWarning `json:"serverWarnings,omitempty"`
	NotJudged      []NotJudged     `json:"notJudged,omitempty"`
	Warnings       []string        `json:"warnings,omitempty"`

	// ShowNew has the printed result list each new object of the files with its fields.
	ShowNew bool `json:"-"`
}

// Applied is one object that the files write.
type Applied struct {
	Action string `json:"action"`
	Object string `json:"object"`
	Impact
}

// PlannedWrite is one write by the controller or the garbage collector.
type PlannedWrite struct {
	// Action is create, update, replace, delete or release.
	Action  string     `json:"action"`
	Cluster cluster.ID `json:"member,omitzero"`
	Kind    string     `json:"kind"`
	// Namespace is also set for a namespace itself, which has no Name.
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	// Source is set for a copy.
	Source string `json:"source,omitempty"`
	Impact
}

// Effect sorts writes by how closely a reviewer should read them.
type Effect string

// The effects.
const (
	Removes    Effect = "removes"
	Unprotects Effect = "unprotects"
	Widens     Effect = "widens"
	TakesOver  Effect = "takesOver"
	Adds       Effect = "adds"
	Updates    Effect = "updates"
)

// effects has the gravest first.
var effects = []Effect{Removes, Unprotects, Widens, TakesOver, Adds, Updates}

// Impact is what a write means for the people who use the object.
type Impact struct {
	Effect Effect `json:"effect"`
	// Also has further effects. One write can take a role from one group, for example, and give it to another.
	Also   []Effect `json:"also,omitempty"`
	Detail string   `json:"detail,omitempty"`
	Fields []Field  `json:"fields,omitempty"`
}

func (i Impact) has(effect Effect) bool { return i.Effect == effect || slices.Contains(i.Also, effect) }

// Mark adds an effect. The first becomes Effect, and any other goes into Also.
func (i *Impact) Mark(effect Effect) {
	if i.Effect == "" {
		i.Effect = effect
	} else if !i.has(effect) {
		i.Also = append(i.Also, effect)
	}
}

// AddDetail adds a phrase to Detail.
func (i *Impact) AddDetail(detail string) { i.Detail = strings.TrimPrefix(i.Detail+"; "+detail, "; ") }

// withDefaultEffect marks a deletion as a removal. Any other write that has no effect yet becomes an addition or an
// update.
func (i Impact) withDefaultEffect(action decide.Action) Impact {
	switch {
	case action.Removes():
		i.Mark(Removes)
	case i.Effect != "":
	case action == decide.Create:
		i.Effect = Adds
	default:
		i.Effect = Updates
	}
	return i
}

// Problem is something that would keep a tenant or source from being Ready, or from reaching anyone.
type Problem struct {
	Reason    string     `json:"reason"`
	Cluster   cluster.ID `json:"member,omitzero"`
	Namespace string     `json:"namespace"`
	// Folder is set in place of Namespace for a problem of a folder.
	Folder  string `json:"folder,omitempty"`
	Message string `json:"message"`

	// tenant names the Tenant that asks for the namespace, if there is one.
	tenant string
}

// identity is what makes a problem the same as one from before the change.
func (p Problem) identity() Problem {
	p.tenant = ""
	return p
}

// ServerWarning is a warning that an API server gave in a dry run.
type ServerWarning struct {
	Cluster cluster.ID `json:"member,omitzero"`
	Object  string     `json:"object"`
	Message string     `json:"message"`
}

// NotJudged is something in the files whose effect the result does not show.
type NotJudged struct {
	// Where is a folder, a file, or "file:line".
	Where  string `json:"where"`
	Object string `json:"object,omitempty"`
	Reason string `json:"reason"`
}

// Differs says whether applying the files would write anything.
func (r Result) Differs() bool { return len(r.Applied)+len(r.Changes) > 0 }

// Destroys says whether a copy would go, or somebody's object be written over.
func (r Result) Destroys() bool {
	return slices.ContainsFunc(r.Changes, func(c PlannedWrite) bool {
		return c.Action == decide.Delete.String() || c.Action == decide.Release.String() || c.has(TakesOver)
	})
}

// Loses says whether an object, a key or a right would go, or would lose its protection.
func (r Result) Loses() bool { return r.has(Removes) || r.has(Unprotects) || r.holds() }

// Widens says whether someone would get a source or a right that is kept from them now.
func (r Result) Widens() bool { return r.has(Widens) || r.holds() }

// holds says whether a source or a tenant would be held because of what may be a mistake. The hold stops its rotations,
// and may hide a loss or a widening.
func (r Result) holds() bool {
	return slices.ContainsFunc(r.Problems, func(p Problem) bool {
		return p.Reason == v1alpha1.ReasonInvalidSource || p.Reason == v1alpha1.ReasonFieldDropped || p.Reason == v1alpha1.ReasonValueReused
	})
}

func (r Result) has(effect Effect) bool {
	return slices.ContainsFunc(r.Changes, func(c PlannedWrite) bool { return c.has(effect) }) ||
		slices.ContainsFunc(r.Applied, func(a Applied) bool { return a.has(effect) })
}

// rank puts the gravest changes first. The gravest of all is the loss of a namespace.
func (c PlannedWrite) rank() int {
	if c.Effect == Removes && c.Kind == namespaceKind {
		return -1
	}
	return slices.Index(effects, c.Effect)
}

// Disturbs says whether what runs in a namespace would lose anything, find it changed, or come under a quota.
func (r Result) Disturbs() bool {
	return r.Loses() || slices.ContainsFunc(r.Changes, func(c PlannedWrite) bool {
		rewritesCopy := c.Source != "" && c.Action != decide.Create.String()
		altersField := slices.ContainsFunc(c.Fields, func(f Field) bool { return f.Old != nil })
		return rewritesCopy || altersField || c.Kind == "ResourceQuota"
	})
}
