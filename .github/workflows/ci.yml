name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash -el {0}

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      # The evaluation data cannot be published, so its tests must be allowed to skip.
      - run: env -u CI ./dev test
      - if: runner.os == 'Linux'
        run: ./dev lint

  # The tests need a POSIX shell, so on Windows it is the packages' own check that runs.
  packages:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - run: mkdir -p build/packages
      - run: rattler-build build --recipe packaging --channel conda-forge --output-dir build/packages
      - if: runner.os != 'Windows'
        run: |
          pip wheel --no-deps --no-build-isolation --wheel-dir build/packages .
          pip install build/packages/*.whl
          python packaging/check_installation.py
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: |
            build/packages/*/facetier-*.conda
            build/packages/*.whl
