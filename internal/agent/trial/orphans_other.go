//go:build !linux

package trial

// Only Linux hands a process the orphans among its descendants.

func adoptOrphans() (endAll func()) { return func() {} }

func endOrphans(string) {}
