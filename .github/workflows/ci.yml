name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      CHROMIUM: /usr/bin/google-chrome # the runner's own; Ubuntu's chromium is a snap
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with: {go-version: "1.26", check-latest: true}
      - uses: actions/setup-python@v5
        with: {python-version: "3.10"} # the oldest that the package supports
      - uses: actions/setup-node@v4
        with: {node-version: 22}
      - run: .ci/run

  vulnerabilities:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with: {go-version: "1.26", check-latest: true}
      - run: .ci/vulnerabilities

  start:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with: {go-version: "1.26", check-latest: true}
      - run: go install ./cmd/fabula
      - run: .ci/smoke
        shell: bash
