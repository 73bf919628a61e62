// Package e2e holds the tests that go from end to end: from a user's files, through the real providers
// and the real SDK, to a sandbox and stubs on a fake clock. It has no code of its own.
package e2e
