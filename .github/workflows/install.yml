name: Start a book from a clean install

on:
  push:
    branches: [main]
  pull_request:
  schedule: # a dependency can break it with no change here
    - cron: "0 6 1 * *"

permissions:
  contents: read

jobs:
  first-book:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - run: pip install . pytest
      - name: Make a book outside the checkout
        working-directory: ${{ runner.temp }}
        run: |
          coursebook new "我的 book"
          cd "我的 book"
          pytest
          coursebook check
          coursebook build
          coursebook offline
      - name: Check the course
        run: coursebook check
