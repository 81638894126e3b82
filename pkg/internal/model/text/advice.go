package text

import "fmt"

// Advice keeps the two parts of a message apart: what is wrong, and what to do about it. The remedy may be empty. A
// status or an error shows them as one sentence, and `explain` lists the remedies by themselves.
type Advice struct{ Cause, Remedy string }

// Cause formats a cause.
func Cause(format string, args ...any) Advice { return Advice{Cause: fmt.Sprintf(format, args...)} }

// AdviceOf returns the error itself if it is an Advice, and otherwise its text as a cause without a remedy.
func AdviceOf(err error) Advice {
	if a, ok := err.(Advice); ok { //nolint:errorlint // Unwrapping would drop the words of the wrapper.
		return a
	}
	return Advice{Cause: err.Error()}
}

// WithRemedy formats the remedy.
func (a Advice) WithRemedy(format string, args ...any) Advice {
	a.Remedy = fmt.Sprintf(format, args...)
	return a
}

// Suggest makes the remedy the candidate of which word is a likely typo. If there is none, the remedy stays.
func (a Advice) Suggest(word string, candidates []string) Advice {
	if near, ok := Near(word, candidates); ok {
		return a.WithRemedy("did you mean %q?", near)
	}
	return a
}

// WithPrefix puts words before the cause.
func (a Advice) WithPrefix(format string, args ...any) Advice {
	a.Cause = fmt.Sprintf(format, args...) + a.Cause
	return a
}

// IsSet says whether there is a cause.
func (a Advice) IsSet() bool { return a.Cause != "" }

// Error joins the cause and the remedy into one sentence.
func (a Advice) Error() string {
	if a.Remedy == "" {
		return a.Cause
	}
	return a.Cause + "; " + a.Remedy
}
