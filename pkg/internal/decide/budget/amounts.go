package budget

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Key is what a quota limits, such as requests.cpu.
type Key = corev1.ResourceName

// Amount is a quantity. Its own methods change it in place, so use plus and minus for arithmetic.
type Amount = resource.Quantity

// Amounts has an amount for each of some keys.
type Amounts = corev1.ResourceList

func plus(a, b Amount) Amount {
	a = a.DeepCopy()
	a.Add(b)
	return a
}

func minus(a, b Amount) Amount {
	a = a.DeepCopy()
	a.Sub(b)
	return a
}

func less(a, b Amount) bool { return a.Cmp(b) < 0 }

func larger(a, b Amount) Amount {
	if less(a, b) {
		return b
	}
	return a
}

func smaller(a, b Amount) Amount {
	if less(b, a) {
		return b
	}
	return a
}

// excess is how far a is above b, or zero.
func excess(a, b Amount) Amount { return larger(Amount{}, minus(a, b)) }

// EqualAmounts says whether two lists have the same keys and amounts.
func EqualAmounts(a, b Amounts) bool { return maps.EqualFunc(a, b, Amount.Equal) }

func put(list *Amounts, key Key, amount Amount) {
	if *list == nil {
		*list = Amounts{}
	}
	(*list)[key] = amount
}

// Format returns "key=amount,key=amount", sorted by key.
func Format(list Amounts) string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(list)) {
		amount := list[key]
		parts = append(parts, string(key)+"="+amount.String())
	}
	return strings.Join(parts, ",")
}

// parseAmounts is the reverse of Format. It passes over what Format cannot have written.
func parseAmounts(text string) (list Amounts) {
	for part := range strings.SplitSeq(text, ",") {
		key, value, _ := strings.Cut(part, "=")
		if amount, err := resource.ParseQuantity(value); err == nil {
			put(&list, Key(key), amount)
		}
	}
	return list
}
