# Builds and tries the three downloads. A tag such as v2.0.0 also attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  download:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest system, since a download needs the C library of the one that built it.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-2022 }
          - { system: macos, runner: macos-14 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      PYTHON: python
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'from game.version import VERSION; print(VERSION, end="")')"
      - run: scripts/package "$SYSTEM"
      - name: Install a desktop
        if: matrix.system == 'linux'
        run: scripts/apt-install xvfb xfonts-base xdotool libgl1 libglx-mesa0 libgl1-mesa-dri libegl1 libegl-mesa0 desktop-file-utils
      - name: Try the download
        run: |
          python -m pip install --quiet ".[dev]"
          python -m pytest release -k "$SYSTEM"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/beamwright-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: download
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum beamwright-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --title "Beamwright ${GITHUB_REF_NAME#v}" --notes "" beamwright-* SHA256SUMS
