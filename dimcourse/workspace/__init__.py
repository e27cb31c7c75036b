"""`dimcourse start`: putting the notebooks in the student's folder, and opening JupyterLab."""
