name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.12"
      - name: Test, lint and check types
        if: runner.os == 'Linux'
        # The script asks before it installs system packages.
        run: .ci/run < <(yes)
      - name: Test
        if: runner.os != 'Linux'
        run: uv run --frozen pytest

  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs the glibc that it was built with, so that system is an old one.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.12"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          printf '%s\n' 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Take NumPy and SciPy as built for macOS 12
        if: runner.os == 'macOS'
        env:
          MACOSX_DEPLOYMENT_TARGET: "12.0"
          PLATFORM: ${{ runner.arch == 'ARM64' && 'aarch64' || 'x86_64' }}-apple-darwin
        run: uv sync --frozen --group package --python-platform "$PLATFORM"
      - name: Build the download, and try it
        run: ./run package < <(yes)
      - uses: actions/upload-artifact@v4
        with:
          name: linear-playground-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error
