"""The student's folder: its notebooks, its progress file, and JupyterLab running in it."""
