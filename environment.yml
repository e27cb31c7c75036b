# The dependencies are listed in pyproject.toml. They come through pip, because conda-forge can
# lag behind the JupyterLab version that the demos need.
name: dimcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - pip:
      - -e .
