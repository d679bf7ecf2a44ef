name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - uses: actions/setup-go@v5
        with: {go-version: "1.26", check-latest: true}
      - uses: actions/setup-python@v5
        with: {python-version: "3.12"}
      - name: The tag is the Python package's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" python/pyproject.toml
      - run: .ci/wheels
      - uses: goreleaser/goreleaser-action@v6
        with: {version: "~> v2", args: release --clean}
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
