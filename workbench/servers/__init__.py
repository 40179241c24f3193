"""Start Voila for the dashboards and JupyterLab for the notebooks."""
