name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      AMEM_TORCH: cpu
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2 # the tests install their Ollama with it
      - name: Install Tesseract # on Linux the set-up script does
        if: runner.os != 'Linux'
        run: |
          micromamba create -y -p "$RUNNER_TEMP/ocr" -c conda-forge tesseract
          printf '%s\n' "$RUNNER_TEMP/ocr/bin" "$RUNNER_TEMP/ocr/Library/bin" >> "$GITHUB_PATH"
          echo "TESSDATA_PREFIX=$RUNNER_TEMP/ocr/share/tessdata" >> "$GITHUB_ENV"
      - run: python packaging/bootstrap.py test
      - name: Bundle, and try the bundle
        run: |
          python=.venv/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}/python
          "$python" -m pip install --constraint packaging/constraints.txt --editable '.[bundle]'
          "$python" packaging/build_bundle.py
          tar -czf bundle.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: amem-desktop-${{ matrix.os }}
          path: bundle.tar.gz
