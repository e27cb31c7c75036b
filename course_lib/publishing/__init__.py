"""From notebooks/src to what readers open. docs/writing-a-chapter.md has the rules."""
