"""From each chapter's lesson.py to its notebooks. docs/writing-a-chapter.md has the rules."""
