// Package condition reads and writes Ready, the condition that all of Allotment's kinds have. It decides which reasons go
// with the status True. Start reading at Condition.
package condition

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Condition is the reason and message of a Ready condition. A function that looks for a problem returns the zero value
// if it finds none.
type Condition struct {
	Reason  string
	Message string
	// advice has Message split into a cause and a remedy. A status does not store that split, so compare conditions with
	// Equal and not with ==.
	advice text.Advice
}

// New formats a condition's message.
func New(reason, format string, args ...any) Condition {
	return Condition{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Advise returns a condition whose message is a cause and its remedy.
func Advise(reason string, a text.Advice) Condition { return Condition{reason, a.Error(), a} }

// WithRemedy ends the message with what the user should do.
func (c Condition) WithRemedy(format string, args ...any) Condition {
	return Advise(c.Reason, c.Advice().WithRemedy(format, args...))
}

// Advice returns the message as a cause and a remedy. A message that was read from a status is all cause.
func (c Condition) Advice() text.Advice { return cmp.Or(c.advice, text.Advice{Cause: c.Message}) }

// Equal says whether a status would show the two conditions alike.
func (c Condition) Equal(other Condition) bool {
	return c.Reason == other.Reason && c.Message == other.Message
}

// IsSet is false for the zero value.
func (c Condition) IsSet() bool { return c.Reason != "" }

// Ready returns the Ready condition of a status, or the zero value if there is none.
func Ready(conditions []metav1.Condition) Condition {
	if c := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); c != nil {
		return Condition{Reason: c.Reason, Message: c.Message}
	}
	return Condition{}
}

// SetReady sets the Ready condition of a status. The reason decides whether it is True.
func SetReady(conditions *[]metav1.Condition, generation int64, c Condition) {
	status := metav1.ConditionFalse
	switch c.Reason {
	case v1alpha1.ReasonSynced, v1alpha1.ReasonDelivered, v1alpha1.ReasonConnected:
		status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(conditions, metav1.Condition{
		Type: v1alpha1.ConditionReady, Status: status, Reason: c.Reason, Message: c.Message, ObservedGeneration: generation,
	})
}

// Summarise joins the messages of a few problems, and takes the reason of the message that sorts first. The result does
// not depend on the order of the problems, so a status that shows it is not rewritten needlessly.
func Summarise(problems []Condition) Condition {
	if len(problems) == 0 {
		return Condition{}
	}
	var messages []string
	for _, p := range problems {
		messages = append(messages, p.Message)
	}
	first := slices.Index(messages, slices.Min(messages))
	return Condition{Reason: problems[first].Reason, Message: text.JoinFew(messages, ". ")}
}
