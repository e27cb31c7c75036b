"""One scene a file. docs/writing-a-demo.md explains the pattern."""
