# conda env create -f environment.yml && conda activate workbench
name: workbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  # The libraries come from pip: conda-forge's Voila is older than the 0.5.13 that safe sharing needs.
  - pip:
      - --editable .[test]
