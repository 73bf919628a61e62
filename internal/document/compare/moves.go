package compare

// recordMoves pairs the units that are left over on both sides and have the same id.
func (a *aligner) recordMoves(gaps []gap) {
	spare := map[int][]int{} // by id, the indexes of the stored units that are left over
	for _, g := range gaps {
		for n, u := range a.stored.in(g.stored) {
			spare[u.id] = append(spare[u.id], g.stored.from+n)
		}
	}

	var last Difference
	for _, g := range gaps {
		for i := g.draft.from; i < g.draft.to; i++ {
			if a.draft.explained[i] {
				continue
			}
			move, found := a.continueMove(last, interval{from: i, to: g.draft.to})
			if !found {
				move, found = a.startMove(i, spare)
			}
			if found {
				a.record(move)
				last = move
			}
		}
	}
}

// continueMove extends a move for as long as both sides go on with the same text, however that is cut into blocks.
func (a *aligner) continueMove(last Difference, draft interval) (Difference, bool) {
	next := last.end()
	if last.Kind != Moved || next.draft != draft.from {
		return Difference{}, false
	}
	stored := interval{from: next.stored, to: len(a.stored.units)}
	if stored.len() == 0 || a.stored.explained[stored.from] {
		return Difference{}, false
	}
	move, found := a.sameText(gap{draft: draft, stored: stored})
	move.Kind, move.Harmless = Moved, false
	return move, found
}

// startMove pairs a drafted unit with the first spare one that has its id.
func (a *aligner) startMove(i int, spare map[int][]int) (Difference, bool) {
	id := a.draft.units[i].id
	for len(spare[id]) > 0 {
		j := spare[id][0]
		spare[id] = spare[id][1:]
		if !a.stored.explained[j] {
			return a.difference(Moved, only(i), only(j)), true
		}
	}
	return Difference{}, false
}
