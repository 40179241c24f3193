"""Start Voila for the dashboards and JupyterLab for the notebooks."""

import sys

# Jupyter's schemas use no IRIs, and jsonschema does without this checker, which takes over a second to import.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
