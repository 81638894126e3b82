package page

// note is one line of a list: a finding, or something that could not be read.
type note struct {
	About string
	// Anchor is that of the row which the note is about, if there is one.
	Anchor  string
	Message string
}

// foldedNotes is a list that shows only its first notes until the reader opens the rest.
type foldedNotes struct {
	First, Rest []note
}

// unfolded is how many notes a list shows at first. It is small, so that no list can push the next out of sight.
const unfolded = 4

func fold(notes []note) foldedNotes {
	// The line that opens the rest takes as much room as a single note.
	if len(notes) <= unfolded+1 {
		return foldedNotes{First: notes}
	}
	return foldedNotes{First: notes[:unfolded], Rest: notes[unfolded:]}
}

// Len counts all notes.
func (f foldedNotes) Len() int { return len(f.First) + len(f.Rest) }
