"""Exercises, quizzes and their checker. docs/writing-an-exercise.md explains the parts."""
