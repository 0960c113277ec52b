name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Vulkan on Mesa's software driver, with the lints, the window, the browser and the packages.
          - { os: ubuntu-latest, command: .ci/run }
          # Metal.
          - { os: macos-latest, command: cargo xtask test }
          # Direct3D 12 on WARP.
          - { os: windows-latest, command: cargo xtask test }
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: ${{ matrix.command }}
        shell: bash
