# This workflow has not been run yet. It tries the everyday commands on each system; .ci/run is the full check.
name: Three systems
on: [push, pull_request]
permissions:
  contents: read
jobs:
  commands:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: "20.19"
      - run: npm ci
      - run: node dist/cli.cjs doctor
      - run: node dist/cli.cjs test
      - run: node dist/cli.cjs grade examples/class --problem acm-hotel --samples-only --no-sandbox
      - name: A search finds the bug
        working-directory: practice/solver
        run: |
          node ../../dist/cli.cjs stress solution.ts --against brute.ts --seed 1 >found.txt || [ $? = 1 ]
          grep WA found.txt
