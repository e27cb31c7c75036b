"""The exercises of each chapter, as a list named EXERCISES in the order of the notebook."""
