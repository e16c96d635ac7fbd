package diff

import "slices"

// maxEdits bounds the search for a common subsequence, whose memory is the square of the edits.
const maxEdits = 2000

// intern numbers the items of two sequences, so that equal items have equal numbers.
func intern(before, after []string) (xs, ys []int) {
	numbers := make(map[string]int, len(before))
	all := make([]int, 0, len(before)+len(after))
	for _, side := range [][]string{before, after} {
		for _, item := range side {
			number, seen := numbers[item]
			if !seen {
				number = len(numbers)
				numbers[item] = number
			}
			all = append(all, number)
		}
	}
	return all[:len(before):len(before)], all[len(before):]
}

// A run is a stretch of each sequence, from its start up to its end, that lies between common items.
type run struct{ x, xEnd, y, yEnd int }

// align walks two sequences in step. It calls differ for each run and same for each common item.
func align(before, after []string, differ func(run), same func(x, y int)) {
	xs, ys := intern(before, after)
	x, y := 0, 0
	for _, item := range common(xs, ys) {
		r := run{x, x + slices.Index(xs[x:], item), y, y + slices.Index(ys[y:], item)}
		differ(r)
		same(r.xEnd, r.yEnd)
		x, y = r.xEnd+1, r.yEnd+1
	}
	differ(run{x, len(xs), y, len(ys)})
}

// common returns a longest common subsequence. Past maxEdits it settles for one that is cheap to find.
func common(xs, ys []int) []int {
	if len(xs) == 0 || len(ys) == 0 {
		return nil
	}
	if found, ok := search(xs, ys); ok {
		return found
	}
	return increasing(xs, ys)
}

// search is Myers's algorithm, which takes time in proportion to the number of edits. Of several
// answers it gives the real tools': walking back from the end, skip an item of ys whenever that is free.
func search(xs, ys []int) ([]int, bool) {
	// reach[d][i] is how far into xs one gets with d edits, i of which skip an item of xs.
	var reach [][]int32
	for done := false; !done; {
		d := len(reach)
		if d > maxEdits {
			return nil, false
		}
		row := make([]int32, d+1)
		for i := range row {
			x := 0
			if i < d {
				x = int(reach[d-1][i])
			}
			if i > 0 {
				x = max(x, int(reach[d-1][i-1])+1)
			}
			y := x + d - 2*i
			for x < len(xs) && y < len(ys) && xs[x] == ys[y] {
				x, y = x+1, y+1
			}
			row[i] = int32(x)
			done = done || (x >= len(xs) && y >= len(ys))
		}
		reach = append(reach, row)
	}
	var found []int
	for x, y, d := len(xs), len(ys), len(reach)-1; x > 0 && y > 0; {
		if xs[x-1] == ys[y-1] {
			found = append(found, xs[x-1])
			x, y = x-1, y-1
			continue
		}
		d--
		if i := (x - y + d + 1) / 2; i <= d && int(reach[d][i]) >= x {
			y--
		} else {
			x--
		}
	}
	slices.Reverse(found)
	return found, true
}

// increasing pairs the nth occurrence of each item in xs with its nth in ys, and returns the longest
// chain of pairs that do not cross. With no repeated items, that is a longest common subsequence.
func increasing(xs, ys []int) []int {
	places := map[int][]int{}
	for y, item := range ys {
		places[item] = append(places[item], y)
	}
	var tails []int // tails[n] is the least place in ys at which a chain of n+1 pairs ends
	previous := make([]int, len(ys))
	for _, item := range xs {
		if len(places[item]) == 0 {
			continue
		}
		y := places[item][0]
		places[item] = places[item][1:]
		n, _ := slices.BinarySearch(tails, y)
		if n > 0 {
			previous[y] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, y)
		}
		tails[n] = y
	}
	for n := len(tails) - 1; n > 0; n-- {
		tails[n-1] = previous[tails[n]]
	}
	for n, y := range tails {
		tails[n] = ys[y]
	}
	return tails
}
