"""Speed, measured side by side. docs/performance.md has the commands and the figures."""
