name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    # A later Ubuntu may not have webkit2gtk-driver.
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: |
            3.11
            3.13
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install WebKit, and the Japanese fonts that the layout tests measure
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends fonts-noto-cjk webkit2gtk-driver xvfb
      - run: ./site_build.sh test
