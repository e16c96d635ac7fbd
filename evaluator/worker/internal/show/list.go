package show

// A Window is the part of a list that the page wants.
type Window struct {
	First int `json:"first"`
	Count int `json:"count"`
}

// Has reports whether the item with this index is wanted.
func (w Window) Has(index int) bool { return index >= w.First && index < w.First+w.Count }

// A List counts all its rows, and builds only those in its window.
type List[T any] struct {
	Total int `json:"total"`
	First int `json:"first"`
	Rows  []T `json:"rows"`
	// Empty is what to say if there are no rows.
	Empty string `json:"empty,omitempty"`

	window Window
}

// NewList returns a list with no rows.
func NewList[T any](w Window, empty string) *List[T] {
	return &List[T]{First: w.First, Rows: []T{}, Empty: empty, window: w}
}

// Add counts a row, and calls build if it is wanted.
func (l *List[T]) Add(build func() T) {
	if l.window.Has(l.Total) {
		l.Rows = append(l.Rows, build())
	}
	l.Total++
}

// A Row is one line of a panel.
type Row struct {
	Spans Spans `json:"spans"`
	// ID is the address of the value that it shows.
	ID    string `json:"id,omitempty"`
	Depth int    `json:"depth,omitempty"`
	// Open is nil if there is nothing to fold.
	Open  *bool  `json:"open,omitempty"`
	Type  string `json:"type,omitempty"`
	Level string `json:"level,omitempty"`
	Place *Place `json:"place,omitempty"`
	Look  Look   `json:"look,omitempty"`
	// Why is the address to ask why about, if that can be asked.
	Why string `json:"why,omitempty"`
	// Simulated is true of a value that the cloud made up. Cloud is set if the cloud can be told otherwise.
	Simulated bool    `json:"simulated,omitempty"`
	Cloud     *Remote `json:"cloud,omitempty"`
}

// A Remote is an object in the simulated cloud, or one of its attributes.
type Remote struct {
	Address   string `json:"address"`
	Attribute string `json:"attribute,omitempty"`
	// Value is HCL.
	Value string `json:"value,omitempty"`
}
