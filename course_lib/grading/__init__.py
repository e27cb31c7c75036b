"""What notebooks exported to nbgrader import. The grader itself is dimcourse.grading."""
