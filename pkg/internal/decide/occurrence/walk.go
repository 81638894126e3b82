package occurrence

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
)

// The limits hold for one piece of data, such as one key of a Secret. docs/reference/find.md states them.
const (
	// maxUnpacked is how large compressed data may become, together with the compressed data that it is inside of.
	maxUnpacked = 32 << 20
	maxLayers   = 16
	// maxWork bounds the bytes of all decodings together. Anyone who may write a ConfigMap could otherwise hold up a search.
	maxWork = 2 << 30
)

// The reasons for which data could not be read.
var (
	ErrTooLarge    = fmt.Errorf("it has compressed data of more than %d MiB, which is the limit", maxUnpacked>>20)
	ErrCorrupt     = errors.New("it has compressed data that is damaged or cut short")
	ErrTooDeep     = fmt.Errorf("it has more than %d layers of encoding, which is the limit", maxLayers)
	ErrTooMuchWork = fmt.Errorf("its decodings come to more than %d GiB, which is the limit", maxWork>>30)
)

// walker goes depth first through the decodings of one piece of data.
type walker struct {
	value     *Value
	maxLayers int
	work      int
	// seen has the least depth at which each text was decoded. Many ways lead to the same text: an escape in one corner
	// of a document leaves all its base64 as it was.
	seen map[visit]int
	// found has the layers around the value, the outermost first.
	found  []string
	unread error
}

// path is the way from the original data to one of its decodings.
type path struct {
	layers   []string
	unpacked int
	// mayBeCut says that our own choice of decoding may have cut the data short, and that another path has it whole. So
	// compressed data that ends early is no sign of damage.
	mayBeCut bool
}

func (p path) through(layer Form) path {
	p.layers = append(slices.Clip(p.layers), string(layer))
	return p
}

type visit struct {
	hash            uint64
	isRun, mayBeCut bool
}

var seed = maphash.MakeSeed()

// walk returns the layers around the value, or nil and perhaps the reason why it has not seen everything.
func (v *Value) walk(data []byte, maxLayers int) ([]string, error) {
	w := walker{value: v, maxLayers: maxLayers}
	w.decode(data, path{})
	return w.found, w.unread
}

func (w *walker) done() bool { return w.found != nil || w.work > maxWork }

func (w *walker) cannotRead(why error) { w.unread = cmp.Or(w.unread, why) }

func (w *walker) charge(work int) {
	w.work += work
	if w.work > maxWork {
		w.cannotRead(ErrTooMuchWork)
	}
}

// isNew says whether data has yet to be decoded with so many layers left, and notes that it now is.
func (w *walker) isNew(data []byte, p path, isRun bool) bool {
	key := visit{maphash.Bytes(seed, data), isRun, p.mayBeCut}
	if depth, seen := w.seen[key]; seen && depth <= len(p.layers) {
		return false
	}
	if w.seen == nil {
		w.seen = map[visit]int{}
	}
	w.seen[key] = len(p.layers)
	return true
}

// examine looks for the value in one decoding, and then in the layers below that.
func (w *walker) examine(data []byte, p path) {
	w.charge(len(data))
	switch {
	case w.done():
	case len(p.layers) > w.maxLayers:
		w.cannotRead(ErrTooDeep)
	case w.value.standsIn(data):
		w.found = p.layers
	default:
		w.decode(data, p)
	}
}

func (w *walker) decode(data []byte, p path) {
	data = w.decodeGzip(data, p)
	w.decodeBase64(data, p)
	w.decodeEscapes(data, p)
}

func (w *walker) examineOnce(data []byte, p path) {
	if w.isNew(data, p, false) {
		w.examine(data, p)
	} else {
		w.charge(len(data))
	}
}
