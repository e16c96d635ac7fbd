package diff

import "strconv"

// A style is what a delta inherits from those around it.
type style struct {
	depth int
	// noNull leaves "-> null" off a value that is removed.
	noNull bool
	// showAll shows unchanged parts in place of counting them.
	showAll bool
}

func (s style) inner() style {
	s.depth++
	return s
}

func (s style) showingAll() style {
	s.showAll = true
	return s
}

func (s style) withoutNull() style {
	s.noNull = true
	return s
}

func (d *delta) toNull(s style) string {
	if d.action == Remove && !s.noNull {
		return " -> null"
	}
	return ""
}

func (d *delta) forces() string {
	if d.replace {
		return " # forces replacement"
	}
	return ""
}

// value continues the current line with a delta.
func (p *Printer) value(d *delta, s style) {
	switch d.form {
	case scalarForm:
		p.scalar(d, s, spell(d.before), spell(d.after))
	case stringForm:
		p.string(d, s)
	case objectForm:
		p.bracketed(d, s, "{", "}", p.objectItems)
	case mapForm:
		p.bracketed(d, s, "{", "}", p.mapItems)
	case listForm:
		p.bracketed(d, s, "[", "]", p.listItems)
	case setForm:
		p.bracketed(d, s, "[", "]", p.setItems)
	case blockForm:
		p.block(d, s)
	case hiddenForm:
		p.write("(sensitive value)", d.toNull(s), d.forces())
	case hiddenBlockForm:
		p.write("{", d.forces())
		p.comment(s.depth, "  # At least one attribute in this block is (or was) sensitive,")
		p.comment(s.depth, "  # so its contents will not be displayed.")
		p.close(s, "}")
	case unknownForm:
		for i := range d.parts {
			p.value(&d.parts[i], s.withoutNull())
			p.write(" -> ")
		}
		p.write("(known after apply)", d.forces())
	case retypedForm:
		p.value(&d.parts[0], s.withoutNull())
		p.write(" -> ")
		p.value(&d.parts[1], s.withoutNull())
	case writeOnlyForm:
		p.write("(write-only attribute)", d.forces(), d.toNull(s))
	}
}

func spell(n *node) string {
	if !n.Present() {
		return "null"
	}
	return n.Text
}

func (p *Printer) scalar(d *delta, s style, before, after string) {
	switch d.action {
	case Add:
		p.write(after)
	case Modify:
		p.write(before, " -> ", after)
	default:
		p.write(before, d.toNull(s))
	}
	p.write(d.forces())
}

func (p *Printer) bracketed(d *delta, s style, opening, closing string, items func(*delta, style)) {
	if len(d.parts) == 0 {
		p.write(opening, closing, d.toNull(s), d.forces())
		return
	}
	p.write(opening, d.forces())
	items(d, s.inner())
	p.close(s, closing, d.toNull(s))
}

func (p *Printer) close(s style, pieces ...string) {
	p.row(s.depth, Keep)
	p.write(pieces...)
}

func (p *Printer) comment(depth int, pieces ...string) {
	p.row(depth, Comment)
	p.write(pieces...)
}

func (p *Printer) countHidden(s style, count int, noun string) {
	if count > 1 {
		noun += "s"
	}
	if count > 0 {
		p.comment(s.depth, "# (", strconv.Itoa(count), " unchanged ", noun, " hidden)")
	}
}

// begin starts a part's line, below any warning about it.
func (p *Printer) begin(d *delta, s style) {
	if d.nowHidden || d.nowShown {
		p.warn(d, s)
	}
	p.row(s.depth, d.action)
	if d.assumed && d.action != Keep {
		p.remark = " # assumed in place"
	}
}

func (p *Printer) warn(d *delta, s style) {
	noun, first, second := "attribute value", "no longer be marked as sensitive", "after applying this change."
	if d.nowHidden {
		first, second = "be marked as sensitive and will not", "display in UI output "+second
	}
	if d.form == hiddenBlockForm {
		noun = "block"
	} else if d.onlyMarks {
		second += " The value is unchanged."
	}
	for _, text := range []string{"Warning: this " + noun + " will " + first, second} {
		p.Line(Comment)
		p.pad(4 * s.depth)
		p.write("  # ", text)
	}
}

// identifying reports whether an attribute is shown whole even when it does not change.
func identifying(name string) bool { return name == "id" || name == "name" || name == "tags" }

// named prints name = value lines, and counts those that it hides.
func (p *Printer) named(parts []delta, s style, isMap bool) {
	spellName, noun := attributeName, "attribute"
	if isMap {
		spellName, noun = strconv.Quote, "element"
	}
	width, hidden := 0, 0
	for i := range parts {
		width = max(width, len(spellName(parts[i].name)))
	}
	for i := range parts {
		part, s := &parts[i], s
		s.showAll = s.showAll || (!isMap && identifying(part.name))
		if part.action == Keep && !s.showAll {
			hidden++
			continue
		}
		p.begin(part, s)
		p.label(spellName(part.name), width)
		p.value(part, s)
		if isMap && part.form == objectForm {
			p.write(",")
		}
	}
	p.countHidden(s, hidden, noun)
}

func (p *Printer) objectItems(d *delta, s style) { p.named(d.parts, s.withoutNull(), false) }

func (p *Printer) mapItems(d *delta, s style) {
	s.noNull = d.action == Remove
	p.named(d.parts, s, true)
}

func (p *Printer) element(d *delta, s style) {
	p.begin(d, s)
	p.value(d, s)
	p.write(",")
}

func (p *Printer) listItems(d *delta, s style) {
	changed := func(i int) bool { return i >= 0 && i < len(d.parts) && d.parts[i].action != Keep }
	hidden := 0
	for i := range d.parts {
		if !s.showAll && !changed(i-1) && !changed(i) && !changed(i+1) {
			hidden++
			continue
		}
		p.countHidden(s, hidden, "element")
		hidden = 0
		if changed(i) {
			p.element(&d.parts[i], s.withoutNull())
		} else {
			p.element(&d.parts[i], s.showingAll())
		}
	}
	p.countHidden(s, hidden, "element")
}

func (p *Printer) setItems(d *delta, s style) {
	hidden := 0
	for i := range d.parts {
		if part := &d.parts[i]; part.action == Keep && !s.showAll {
			hidden++
		} else {
			p.element(part, s.withoutNull())
		}
	}
	p.countHidden(s, hidden, "element")
}

func (p *Printer) block(d *delta, outer style) {
	if len(d.parts) == 0 && !d.hasBlocks {
		p.write("{}", d.forces())
		return
	}
	p.write("{", d.forces())
	s, attributes := outer.inner(), 0
	for attributes < len(d.parts) && !d.parts[attributes].nested {
		attributes++
	}
	p.named(d.parts[:attributes], s, false)
	hidden, previous := 0, ""
	for i := attributes; i < len(d.parts); i++ {
		part := &d.parts[i]
		if part.action == Keep && !s.showAll {
			hidden++
			continue
		}
		if part.name != previous && attributes > 0 {
			p.Line(Keep)
		}
		previous = part.name
		p.begin(part, s)
		p.write(attributeName(part.name), " ")
		p.value(part, s)
	}
	if hidden > 0 {
		p.Line(Keep)
		p.countHidden(s, hidden, "block")
	}
	p.close(outer, "}")
}
