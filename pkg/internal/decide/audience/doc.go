// Package audience decides which namespaces are entitled to a source, and in which wave.
//
// Start reading at TargetOf, which works out what a namespace is, and then at Judge, which holds one share of a source
// against it. Reach goes the other way, from a source to its namespaces.
package audience
